#include "Targets.h"
#include "BaselineTarget.h"
#include "Testing.h"
#include "clang-impact/Catalog/Catalog.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Coverage/Import.h"
#include "clang-impact/Coverage/Lines.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Object/ObjectFile.h"
#include <cmath>
#include <fstream>

namespace impact {

static void require(bool Holds, const char *Property) {
  if (!Holds)
    throw std::runtime_error(Property);
}

static const ScratchFolder &scratch() {
  static ScratchFolder Folder;
  return Folder;
}

static std::string save(StringRef Name, StringRef Bytes) {
  std::string Path = scratch().path(Name);
  std::ofstream(Path).write(Bytes.data(), Bytes.size());
  return Path;
}

static void requireSet(ArrayRef<BlockId> Blocks, const CoverageMap &Map) {
  require(std::ranges::adjacent_find(Blocks, std::greater_equal()) ==
                  Blocks.end() &&
              (Blocks.empty() || Blocks.back() < Map.blockCount()),
          "blocks ascend within the map");
  LineTable Table(Map, [](StringRef) { return true; });
  require(std::ranges::includes(Table.executable(), Table.lines(Blocks)),
          "executed lines are executable");
}

static bool fuzzDiff(StringRef Bytes) {
  static const FileTexts Tree = {
      {"a.c", "1\n2\n3\n"}, {"src/b c.c", "x\r\ny"}, {"empty", ""}};
  auto RequireInside = [](StringRef Path) {
    require(!Path.starts_with("/") &&
                !StringRef("/" + Path.str() + "/").contains("/../"),
            "paths stay below the source root");
  };
  auto Read = [&](StringRef Path) -> std::optional<std::string> {
    RequireInside(Path);
    auto Found = Tree.find(Path.str());
    return Found == Tree.end() ? std::nullopt : std::optional(Found->second);
  };
  bool Taken = false;
  for (auto *Reader : {readDiff, applyDiff}) {
    auto Files =
        llvm::expectedToOptional(Reader("diff", Bytes, scratch().path(), Read));
    Taken |= Files.has_value();
    for (const FileChange &File : Files.value_or(Change())) {
      RequireInside(File.OldPath);
      RequireInside(File.NewPath);
      for (const Edit &Lines : File.Edits)
        require(Lines.Old.last() <= countLines(File.OldText) &&
                    Lines.New.last() <= countLines(File.NewText),
                "edits lie within their texts");
    }
  }
  return Taken;
}

static bool fuzzLcov(StringRef Bytes) {
  static const Roots Paths(scratch().path(), scratch().path("build"));
  Console Quiet;
  auto Read = llvm::expectedToOptional(importCoverage(
      {{save("t.info", Bytes)}, {}, {{"/ci", "."}}}, Paths,
      [](StringRef Path) { return Path == "a.c" || Path == "b.c"; }, Quiet));
  if (Read)
    for (const TestCoverage &Test : ArrayRef(Read->Tests).take_front(4))
      requireSet(Test.Blocks, Read->Map);
  return Read.has_value();
}

static bool fuzzCatalog(StringRef Bytes) {
  auto Read = llvm::expectedToOptional(
      readCatalog(save("t.csv", Bytes), /*NeedFeatures=*/false));
  if (!Read)
    return false;
  for (const CatalogRow &Row : Read->Rows)
    for (auto Number : {Row.Value, Row.RunCost, Row.MaintenanceCost})
      require(std::isfinite(Number.value_or(0)) && Number.value_or(0) >= 0,
              "numbers are finite and not negative");
  TestNames Tests[] = {{"A.b", "e::A.b"}, {"[x] y", "[x] y"}};
  require(matchCatalog(*Read, Tests).RowOfTest.size() == 2, "a row each");
  return true;
}

namespace {

/// An instrumented library, and where its records of counters are.
struct Library {
  Library() {
    std::string Source = save("l.c", "int f(int x) { while (x > 3) x /= 2; "
                                     "return x && x - 1 ? 1 : 2; }\n"
                                     "int g(int x) { switch (x) { case 1: "
                                     "return f(x); } return 0; }\n");
    mustRun({llvmTool("clang"), "-c", "-fPIC", "-fprofile-instr-generate",
             "-fcoverage-mapping", Source, "-o", Source + ".o"});
    mustRun(
        {llvmTool("clang"), "-shared", Source + ".o", "-o", Source + ".so"});
    Bytes = must(readFile(Source + ".so"));
    auto Object =
        must(llvm::object::ObjectFile::createObjectFile({Bytes, "library"}));
    for (const llvm::object::SectionRef &Section : Object->sections())
      if (StringRef Name = must(Section.getName()); Name == "__llvm_prf_data")
        Records = must(Section.getContents());
      else if (Name == "__llvm_prf_cnts")
        Counters = Section.getSize() / sizeof(uint64_t);
  }

  std::string Bytes;
  StringRef Records;
  size_t Counters = 0;
};

} // namespace

/// The input is the counters, and then what to XOR into their records.
static bool fuzzCounters(StringRef Bytes) {
  static const Library Sample;
  static const Roots Paths(scratch().path(), scratch().path("build"));
  std::vector<uint64_t> Counters(Sample.Counters);
  StringRef Counts = Bytes.take_front(Counters.size() * sizeof(uint64_t));
  std::ranges::copy(Counts, reinterpret_cast<char *>(Counters.data()));
  std::string Binary = Sample.Bytes;
  size_t At = Sample.Records.data() - Sample.Bytes.data();
  for (char Flip : Bytes.substr(Counts.size(), Sample.Records.size()))
    Binary[At++] ^= Flip;

  CounterDecoder Decoder(Paths);
  auto Blocks =
      llvm::expectedToOptional(Decoder.decode(save("t.so", Binary), Counters));
  if (Blocks)
    requireSet(*Blocks, Decoder.map());
  return Blocks.has_value();
}

ArrayRef<FuzzTarget> fuzzTargets() {
  static const FuzzTarget Targets[] = {
      {"diff",
       fuzzDiff,
       {"--- a/a.c\n+++ b/a.c\n@@ -1,3 +1,3 @@\n 1\n-0\n+2\n 3\n",
        "diff --git a/old \"b/src/b c.c\"\nsimilarity index 50%\nrename from "
        "old\nrename to \"src/b c.c\"\n--- a/old\n+++ \"b/src/b\\040c.c\"\n@@ "
        "-2 +2 @@\n-z\n+y\n\\ No newline at end of file\n",
        "diff --git a/gone b/gone\ndeleted file mode 100644\nindex 1a..00\n--- "
        "a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-1\ndiff --git a/empty "
        "b/empty\nnew file mode 100644\nindex 00..e69d\n",
        "Index: a.c\n====\n\033[1m--- a.c\t(revision 1)\033[m\n+++ a.c "
        "2020-01-01 00:00\n@@ -0,0 +1 @@\n+1\nBinary files a/x and b/x "
        "differ\n"}},
      {"lcov",
       fuzzLcov,
       {"#test-name:\"A\\22b\"\nTN:A_b\nSF:/ci/a.c\nFN:1,f\nDA:1,1\nDA:3,0\n"
        "LF:2\nend_of_record\nTN:c,diff\r\nKF:b.c\r\nDA:2,1e3,x\r\n"
        "end_of_record\n",
        "SF:a.c\nDA:7,-1\nend_of_record\n",
        R"({"type":"llvm.coverage.json.export","version":"2.0.1","data":[{)"
        R"("files":[{"filename":"a.c","branches":[[1]],"segments":[[1,1,2,)"
        R"(true,true,false],[3,2,0,false,false,false]]}]}]})"}},
      {"catalog",
       fuzzCatalog,
       {"test,feature,value,run_cost,maintenance_cost\nA.*,\"F, \"\"g\"\"\",2,"
        "1.5m,3d\n'=x,,,20ms,\n",
        "\uFEFFsep=;\r\nTest;Run cost;Owner\r\n[x] y;1.234,5 s;me\r\n",
        "test\tvalue\n[a-c]?*\t1e2\n"}},
      {"counters",
       fuzzCounters,
       {std::string(8, '\1'),
        std::string(64, '\xff') + std::string(128, '\0')}},
      baselineTarget(),
  };
  return Targets;
}

} // namespace impact
