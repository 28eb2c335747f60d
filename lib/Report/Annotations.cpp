// The forms that are a line or an object for each finding.

#include "clang-impact/Report/Annotations.h"
#include "Unicode.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace json = llvm::json;
using llvm::formatv;

namespace impact {

static std::string withNotes(const Finding &Found, StringRef Between) {
  std::string Text = Found.Message;
  for (const std::string &Note : Found.Notes)
    Text += Between.str() + Note;
  return unicode(Text);
}

void writeDiagnostics(ArrayRef<Annotation> All, StringRef Root,
                      raw_ostream &Out) {
  for (const auto &[Found, Column, Hosted] : All) {
    std::string Where = formatv("{0}:{1}:{2}: ", joinPath(Root, Found.File),
                                Found.Lines.First, Column);
    Out << Where << "warning: " << Found.Message << " [" << nameOf(Found.By)
        << "]\n";
    for (const std::string &Note : Found.Notes)
      Out << Where << "note: " << Note << '\n';
  }
}

void writeGitHub(ArrayRef<Annotation> All, raw_ostream &Out) {
  static constexpr std::pair<StringRef, StringRef> InProperty[] = {
      {"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}, {":", "%3A"}, {",", "%2C"}};
  ArrayRef InMessage = ArrayRef(InProperty).take_front(3);
  for (const auto &[Found, Column, Hosted] : All)
    Out << formatv("::warning file={0},line={1},endLine={2},title={3}::{4}\n",
                   substitute(Hosted, InProperty), Found.Lines.First,
                   Found.Lines.Last, nameOf(Found.By),
                   substitute(withNotes(Found, "\n"), InMessage));
}

void writeGitLab(ArrayRef<Annotation> All, raw_ostream &Out) {
  json::Array Issues;
  // GitLab takes issues with one fingerprint for one, also across commits, so
  // it leaves out the line and counts repeats.
  std::map<Digest, unsigned> Repeats;
  for (const auto &[Found, Column, Hosted] : All) {
    Hasher Print;
    Print.add(Hosted).add(Found.Message);
    Print.add(Repeats[Print.digest()]++);
    Issues.push_back(json::Object{
        {"check_name", nameOf(Found.By)},
        {"description", withNotes(Found, "; ")},
        {"fingerprint", llvm::utohexstr(Print.digest(), /*LowerCase=*/true)},
        {"severity", Found.By == Check::UntestedChange ? "major" : "minor"},
        {"location",
         json::Object{{"path", unicode(Hosted)},
                      {"lines", json::Object{{"begin", Found.Lines.First},
                                             {"end", Found.Lines.Last}}}}}});
  }
  Out << formatv("{0:2}\n", json::Value(std::move(Issues)));
}

static std::string uriOf(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

static json::Object sarifResult(const Annotation &Each) {
  const Finding &Found = Each.Found;
  json::Object Place{
      {"artifactLocation", json::Object{{"uri", uriOf(Each.HostedPath)},
                                        {"uriBaseId", "%SRCROOT%"}}},
      {"region", json::Object{{"startLine", Found.Lines.First},
                              {"startColumn", Each.Column},
                              {"endLine", Found.Lines.Last}}}};
  // In a message, brackets start a link and braces a placeholder.
  std::string Text =
      substitute(withNotes(Found, "\n"),
                 {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}});
  return json::Object{
      {"ruleId", nameOf(Found.By)},
      {"ruleIndex", static_cast<int>(Found.By)},
      {"level", "warning"},
      {"message", json::Object{{"text", std::move(Text)}}},
      {"locations",
       json::Array{json::Object{{"physicalLocation", std::move(Place)}}}}};
}

void writeSarif(ArrayRef<Annotation> All, raw_ostream &Out) {
  json::Array Rules, Results;
  for (const CheckInfo &Rule : Checks)
    Rules.push_back(json::Object{
        {"id", Rule.Name},
        {"shortDescription", json::Object{{"text", Rule.Summary}}}});
  for (const Annotation &Each : All)
    Results.push_back(sarifResult(Each));
  json::Object Driver{{"name", "clang-impact"}, {"rules", std::move(Rules)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", std::move(Results)}};
  Out << formatv(
      "{0:2}\n",
      json::Value(json::Object{
          {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::Array{std::move(Run)}}}));
}

} // namespace impact
