// LCOV tracefiles, as geninfo(1) describes them, in both directions.

#include "Formats.h"
#include "clang-impact/Coverage/Export.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// LCOV allows only letters, digits and underscores after `TN:`. A comment on
/// the line before holds the real name, in quotes.
static constexpr StringRef NameComment = "#test-name:";

static std::string asLcovName(StringRef Name) {
  std::string Word = Name.str();
  std::ranges::replace_if(Word, std::not_fn(llvm::isAlnum), '_');
  return Word;
}

/// Undoes llvm::printEscapedString.
static std::string unescaped(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    uint8_t Byte = Text.front();
    Text = Text.drop_front();
    if (Byte == '\\' && !Text.consume_front("\\") && Text.size() >= 2 &&
        llvm::tryGetHexFromNibbles(Text[0], Text[1], Byte))
      Text = Text.drop_front(2);
    Result += Byte;
  }
  return Result;
}

namespace {

class LcovReader {
public:
  LcovReader(const Input &From, Collector &Into) : From(From), Into(Into) {}

  Error read() {
    for (StringRef Rest = From.Bytes; !Rest.empty();) {
      ++LineNumber;
      StringRef Line =
          Rest.take_until([](char C) { return C == '\n' || C == '\r'; });
      Rest = Rest.drop_front(Line.size());
      Rest.consume_front("\r");
      Rest.consume_front("\n");
      if (Error Failure = readLine(Line.trim()))
        return Failure;
    }
    if (InRecord)
      return cutShort();
    if (!HasTest)
      return fail("there is no TN: or SF: line; make the file again");
    return Error::success();
  }

private:
  Error fail(const Twine &Message) const {
    return makeError(From.Path + ":" + Twine(LineNumber) + ": " + Message);
  }

  Error cutShort() const {
    return fail("a record has no end_of_record, so the file was cut short; "
                "make it again");
  }

  Error readLine(StringRef Line) {
    if (Line.consume_front("DA:"))
      return readCount(Line);
    if (Line == "end_of_record") {
      InRecord = false;
    } else if (Line.consume_front("TN:")) {
      if (InRecord)
        return cutShort();
      startTest(Line.ltrim());
    } else if (Line.consume_front("SF:") || Line.consume_front("KF:")) {
      if (std::exchange(InRecord, true))
        return cutShort();
      if (!Test)
        Test = Into.test(From.Test, From);
      HasTest = true;
      File = Into.file(Line.ltrim());
    } else if (Line.consume_front(NameComment)) {
      RealName = unescaped(Line.trim().trim('"'));
    } else if (!Line.empty() && Line[0] != '#' && !isOtherRecord(Line)) {
      return fail("this is not a line of an LCOV tracefile; give LCOV or the "
                  "JSON of `llvm-cov export`, in UTF-8, or a profile");
    }
    return Error::success();
  }

  /// Whether \p Line is a record that we pass over: functions, branches,
  /// totals, and what later versions may add.
  static bool isOtherRecord(StringRef Line) {
    StringRef Rest = Line.drop_while(llvm::isUpper);
    return Rest.size() < Line.size() && Rest.starts_with(":");
  }

  void startTest(StringRef Name) {
    // lcov --diff marks the tests that it has carried over.
    Name.consume_back(",diff");
    if (!RealName.empty())
      Name = RealName;
    else if (Name == asLcovName(From.Test))
      Name = From.Test;
    Test = Name.empty() ? std::nullopt : std::optional(Into.test(Name, From));
    HasTest |= Test.has_value();
    RealName.clear();
  }

  Error readCount(StringRef Fields) {
    if (!InRecord)
      return fail("DA: comes before any SF: line; make the file again");
    auto [LineText, Rest] = Fields.split(',');
    StringRef CountText = Rest.split(',').first.trim();
    uint32_t Line = 0;
    // Perl writes large counts with an exponent.
    double Count = !CountText.ltrim('0').empty();
    bool IsWhole = !CountText.empty() && llvm::all_of(CountText, llvm::isDigit);
    if (LineText.trim().getAsInteger(10, Line) || Line > Collector::MaxLine ||
        (!IsWhole && (CountText.empty() || !llvm::to_float(CountText, Count))))
      return fail("expected DA:LINE,COUNT but found DA:" + Fields +
                  "; make the file again");
    if (!File || Line == 0)
      return Error::success();
    // A race between threads can leave a count below zero.
    if (Count != 0)
      Into.addExecuted(*Test, *File, Line);
    else
      Into.addExecutable(*File, Line);
    return Error::success();
  }

  const Input &From;
  Collector &Into;
  size_t LineNumber = 0;
  std::string RealName;
  std::optional<uint32_t> Test, File;
  bool InRecord = false, HasTest = false;
};

} // namespace

Error readLcov(const Input &From, Collector &Into) {
  return LcovReader(From, Into).read();
}

LcovWriter::LcovWriter(const CoverageMap &Map, const LineTable &Table,
                       const Roots &Paths, raw_ostream &Out)
    : Table(Table), Out(Out) {
  for (const std::string &File : Map.Files)
    Files.push_back(Paths.absolute(File));
}

void LcovWriter::write(StringRef Name, ArrayRef<BlockId> Entered) {
  bool IsFirst = Taken.empty();
  std::string Word = asLcovName(Name);
  while (!Taken.insert(Word).second)
    Word += "_" + std::to_string(Taken.size());
  Out << NameComment << '"';
  llvm::printEscapedString(Name, Out);
  Out << "\"\nTN:" << Word << '\n';

  // Readers add up the sections, so one mention of an unexecuted line is
  // enough.
  LineSet Executed = Table.lines(Entered);
  ArrayRef<SourceLine> Rest = IsFirst ? Table.executable() : Executed;
  auto NextExecuted = Executed.begin();
  while (!Rest.empty()) {
    uint32_t File = Rest.front().File;
    size_t Found = 0, Hit = 0;
    Out << "SF:" << Files[File] << '\n';
    for (; Found < Rest.size() && Rest[Found].File == File; ++Found) {
      bool IsHit =
          NextExecuted != Executed.end() && *NextExecuted == Rest[Found];
      Out << "DA:" << Rest[Found].Line << (IsHit ? ",1\n" : ",0\n");
      NextExecuted += IsHit;
      Hit += IsHit;
    }
    Out << "LF:" << Found << "\nLH:" << Hit << "\nend_of_record\n";
    Rest = Rest.drop_front(Found);
  }
}

} // namespace impact
