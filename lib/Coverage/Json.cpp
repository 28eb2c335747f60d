// The JSON of `llvm-cov export`. Versions 2 and 3 have the same segments.

#include "clang-impact/Support/JSON.h"
#include "Formats.h"
#include "Segments.h"

namespace json = llvm::json;

namespace impact {

/// Reads a segment: [line, column, count, has count, is entry, is gap]; the
/// last field came in 2.0.1.
static bool fromJSON(const json::Value &Value, Segment &Out, json::Path Where) {
  const json::Array *Fields = Value.getAsArray();
  if (!Fields || Fields->size() < 5) {
    Where.report("expected a segment");
    return false;
  }
  auto Read = [&](unsigned Index, auto &Field) {
    return Index >= Fields->size() ||
           json::fromJSON((*Fields)[Index], Field, Where.index(Index));
  };
  int64_t Line = 0;
  double Count = 0;
  if (!Read(0, Line) || !Read(2, Count) || !Read(3, Out.HasCount) ||
      !Read(4, Out.IsEntry) || !Read(5, Out.IsGap))
    return false;
  if (Line < 1 || Line > Collector::MaxLine) {
    Where.report("expected a line number");
    return false;
  }
  Out.Line = Line;
  Out.Value = Count != 0;
  return true;
}

namespace {

struct ExportedFile {
  std::string Name;
  std::vector<Segment> Segments;
};

bool fromJSON(const json::Value &Value, ExportedFile &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("filename", Out.Name) &&
         Fields.map("segments", Out.Segments);
}

struct Export {
  std::vector<ExportedFile> Files;
};

bool fromJSON(const json::Value &Value, Export &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("files", Out.Files);
}

} // namespace

/// Returns \p Text with the arrays that we do not read left empty. They are
/// most of an export, and LLVM's parser would build a tree of them.
static std::string withoutDetail(StringRef Text) {
  std::string Result;
  StringRef Key;
  // Emptied is the depth of the array that is being left out, or 0.
  size_t Kept = 0, Depth = 0, Emptied = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Text[At] == '"') {
      size_t Start = ++At;
      while (At < Text.size() && Text[At] != '"')
        At += Text[At] == '\\' ? 2 : 1;
      Key = Text.slice(Start, At);
    } else if (Text[At] == '[' || Text[At] == '{') {
      ++Depth;
      if (!Emptied && Text[At] == '[' &&
          llvm::is_contained({"functions", "expansions", "branches"}, Key)) {
        Result += Text.slice(Kept, At + 1);
        Kept = At + 1;
        Emptied = Depth;
      }
    } else if ((Text[At] == ']' || Text[At] == '}') && Depth > 0 &&
               Depth-- == Emptied) {
      Kept = At;
      Emptied = 0;
    }
  }
  return Result += Text.substr(Kept);
}

static Expected<std::vector<Export>> parseExports(StringRef Text) {
  if (nestsTooDeeply(Text))
    return makeError(
        "this JSON is over the limit of 64 levels; export it again");
  Expected<json::Value> Document = json::parse(withoutDetail(Text));
  if (!Document) {
    // The error should give a place in the file as it is.
    llvm::consumeError(Document.takeError());
    Document = json::parse(Text);
  }
  if (!Document)
    return makeError("malformed JSON: " + toString(Document.takeError()) +
                     "; export it again");
  const json::Object *Top = Document->getAsObject();
  if (!Top || Top->getString("type") != "llvm.coverage.json.export")
    return makeError("this JSON is not from `llvm-cov export`; other tools' "
                     "coverage can be given as LCOV");
  StringRef Version = Top->getString("version").value_or("none");
  if (!Version.starts_with("2.") && !Version.starts_with("3."))
    return makeError("version " + Version +
                     " of llvm-cov's JSON is not supported; export it with "
                     "-format=lcov");
  std::vector<Export> Exports;
  json::Path::Root Where("export");
  if (!json::ObjectMapper(*Document, Where).map("data", Exports))
    return makeError(toString(Where.getError()) +
                     "; export it again, without -summary-only");
  return Exports;
}

Error readJson(const Input &From, Collector &Into) {
  Expected<std::vector<Export>> Exports = parseExports(From.Bytes);
  if (!Exports)
    return makeError(From.Path + ": " + toString(Exports.takeError()));
  uint32_t Test = Into.test(From.Test, From);
  for (const Export &Part : *Exports) {
    for (const ExportedFile &Exported : Part.Files) {
      std::optional<uint32_t> File = Into.file(Exported.Name);
      if (!File)
        continue;
      forEachCountedLine(Exported.Segments,
                         [&](uint32_t Line, ArrayRef<uint64_t> Counts) {
                           if (std::ranges::max(Counts) != 0)
                             Into.addExecuted(Test, *File, Line);
                           else
                             Into.addExecutable(*File, Line);
                         });
    }
  }
  return Error::success();
}

} // namespace impact
