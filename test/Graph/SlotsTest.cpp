#include "Snippets.h"
#include "clang-impact/Graph/Difference.h"

using namespace impact;

/// Whether a slot counts as changed when a virtual function is put before it,
/// in a program that also has the code \p Other and links \p Library.
static bool slotChanges(const std::string &Other, StringRef Library = "") {
  auto Version = [&](const std::string &Added) {
    return Index{indexSnippet("struct Meter { " + Added +
                              " virtual int read() { return 1; } };"
                              "int use(Meter &M) { return M.read(); }"
                              "Meter *make() { return new Meter; }" +
                              Other)};
  };
  Index Old = Version(""), New = Version("virtual void reset() {}");
  std::vector<Module> Link = {
      {"program", {{LinkInput::Kind::Objects, "", {Old[0]->Output}}}}};
  if (!Library.empty())
    Link[0].Inputs.push_back({LinkInput::Kind::Prebuilt, Library.str()});
  Program Was(Old, Link), Is(New, Link);
  return llvm::any_of(compare(Was, Is).Symbols, [](const SymbolChange &Change) {
    return Change.Old && Change.Old->Kind == SymbolKind::VTable;
  });
}

TEST(Slots, MayMoveWithAllTheirCallers) {
  EXPECT_FALSE(slotChanges(""));
  EXPECT_FALSE(slotChanges("auto Member = &Meter::read;"));
  EXPECT_FALSE(slotChanges("struct Lamp { virtual int light() { return 2; } };"
                           "int f() { Lamp L; return (&L)->light(); }"));
  EXPECT_FALSE(slotChanges("", "libgtest.a"));
}

TEST(Slots, CodeThatIsNotSeenMayHaveTheOldNumber) {
  EXPECT_TRUE(slotChanges("", "vendor/libclient.so.1"));
  EXPECT_TRUE(slotChanges("extern \"C\" void *dlopen(const char *, int);"
                          "void *f() { return dlopen(\"plugin.so\", 1); }"));
  EXPECT_TRUE(slotChanges("void *handle() { return make(); }"));
}

TEST(Slots, AFrozenCopyHasTheOldNumber) {
  EXPECT_TRUE(slotChanges("struct V1 { virtual int get() = 0; };"
                          "auto Member = &V1::get;"));
  EXPECT_TRUE(slotChanges("struct V1 { virtual int read() { return 0; } } Own;"
                          "int f(V1 &M) { return M.read(); }"));
}
