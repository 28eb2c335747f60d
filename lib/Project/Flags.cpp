#include "Flags.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Support/Files.h"
#include "clang/Driver/Types.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
using clang::getDriverOptTable;
using namespace clang::options;
#else
#include "clang/Driver/Options.h"
using clang::driver::getDriverOptTable;
using namespace clang::driver::options;
#endif

namespace path = llvm::sys::path;
namespace types = clang::driver::types;
using llvm::opt::Arg;

namespace impact {
namespace {

/// What a flag bears on.
enum Effect : uint8_t { None = 0, OnAST = 1, OnCode = 2, OnBoth = 3 };

class FlagSorter {
public:
  FlagSorter(StringRef File, const Compiler &Tool, StringRef Base)
      : File(File), Tool(Tool), Base(Base) {}
  SortedFlags run(ArrayRef<const char *> Words);

private:
  void sort(ArrayRef<const char *> Words, bool ForFrontend);
  bool takeApart(const Arg &Flag);
  void add(Effect What, ArrayRef<std::string> Words, bool ForFrontend);
  std::string rebased(StringRef Path) const;
  Language language() const;

  StringRef File;
  const Compiler &Tool;
  StringRef Base;
  SortedFlags Result;
  /// The words that -Wp and -Xclang pass on.
  std::vector<const char *> Preprocessor, Frontend;
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver{Arena};
  /// The value of the -x that applies to the file.
  std::string Type;
  bool SawStandard = false;
  /// Every flag with an effect, for a unit that has no AST.
  std::vector<std::string> All;
};

} // namespace

/// Visits each flag and the words that spell it.
static void
forEachFlag(ArrayRef<const char *> Words, bool ForFrontend,
            function_ref<void(const Arg &, std::vector<std::string>)> Visit) {
  llvm::opt::InputArgList List(Words.begin(), Words.end());
  llvm::opt::Visibility Visible(ForFrontend ? CC1Option : ClangOption);
  for (unsigned Next = 0; Next < Words.size();) {
    unsigned First = Next;
    std::unique_ptr<Arg> Flag =
        getDriverOptTable().ParseOneArg(List, Next, Visible);
    // The last flag lacks its value.
    if (!Flag)
      return;
    Visit(*Flag, {Words.begin() + First, Words.begin() + Next});
  }
}

static bool isAny(const Arg &Flag, std::initializer_list<ID> Options) {
  return llvm::any_of(
      Options, [&](ID Option) { return Flag.getOption().matches(Option); });
}

static bool startsWithAny(StringRef Word,
                          std::initializer_list<StringRef> Prefixes) {
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

/// Whether the flag \p Word only bears on diagnostics, debug information or
/// other by-products. The option table has no group for these flags, and lacks
/// those of GCC.
static bool onlyReports(StringRef Word) {
  if (!Word.consume_front("-fno-") && !Word.consume_front("-f"))
    return startsWithAny(Word, {"-g", "-dump", "-aux-info", "-save-", "-pipe",
                                "-Wlarge", "-Wframe-larger", "-Wsystem-"});
  return startsWithAny(Word, {"analyzer",
                              "ansi-escape-codes",
                              "callgraph-info",
                              "caret-diag",
                              "color-diag",
                              "concepts-diag",
                              "constexpr-backtrace",
                              "coverage-",
                              "crash-diag",
                              "debug-",
                              "deps-",
                              "diagnostics-",
                              "dump-",
                              "elide-type",
                              "eliminate-unused-debug",
                              "error-limit",
                              "file-compilation-dir",
                              "limit-debug-info",
                              "macro-backtrace",
                              "max-errors",
                              "message-length",
                              "module-mapper",
                              "module-output",
                              "opt-info",
                              "pch-",
                              "profile-instr-generate",
                              "profile-prefix-map",
                              "random-seed",
                              "save-optimization",
                              "show-",
                              "spell-checking",
                              "stack-usage",
                              "standalone-debug",
                              "template-backtrace",
                              "time-",
                              "track-macro-expansion",
                              "var-tracking"});
}

static Effect effectOf(const Arg &Flag, StringRef Word, const Compiler &Tool) {
  if (isAny(Flag, {OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT__sysroot_EQ,
                   OPT_undef, OPT_fmodule_file, OPT_working_directory,
                   OPT_ffile_prefix_map_EQ, OPT_fmacro_prefix_map_EQ}))
    return OnAST;
  // The first two decide a macro, and the others the type of a literal in C.
  if (llvm::is_contained({"-Wdeprecated", "-Wno-deprecated", "-Wwrite-strings",
                          "-Wno-write-strings"},
                         Word))
    return OnAST;
  if (isAny(Flag, {OPT_specs_EQ, OPT_specs, OPT_coverage}))
    return OnCode;
  if (isAny(Flag, {OPT_Action_Group, OPT_Diag_Group, OPT_DebugInfo_Group,
                   OPT_M_Group, OPT_d_Group, OPT_Link_Group, OPT_pedantic_Group,
                   OPT_w, OPT_v, OPT_H, OPT_Qunused_arguments, OPT_resource_dir,
                   OPT__serialize_diags, OPT_driver_mode}) ||
      onlyReports(Word))
    return None;
  if (isAny(Flag, {OPT_fplugin_EQ}) &&
      path::filename(Flag.getValue()) == PluginName)
    return None;
  if (isAny(Flag, {OPT_Preprocessor_Group}))
    return OnAST;
  if (isAny(Flag, {OPT_mllvm}))
    return Flag.containsValue("-runtime-counter-relocation") ? None : OnCode;
  // These flags are nothing to a parser, and would load or read something, or
  // have values in GCC that Clang rejects.
  if (isAny(Flag, {OPT_UNKNOWN, OPT_gfortran_Group, OPT_clang_ignored_f_Group,
                   OPT_clang_ignored_gcc_optimization_f_Group, OPT_Wa_COMMA,
                   OPT_Xassembler, OPT__param, OPT_load, OPT_add_plugin,
                   OPT_plugin_arg, OPT_mtune_EQ, OPT_mfpmath_EQ}) ||
      Flag.getOption().hasFlag(Unsupported) ||
      startsWithAny(Word, {"-flto", "-fprofile-", "-fauto-profile", "-fplugin",
                           "-fpass-plugin", "-ftest-coverage", "-fexec-charset",
                           "-finput-charset", "-fsanitize-", "-fno-sanitize-",
                           "-fwhole-program", "-ffat-lto"}))
    return OnCode;
  if (Tool.Kind != Compiler::Family::Clang &&
      isAny(Flag, {OPT_fsanitize_EQ, OPT_fno_sanitize_EQ}))
    return OnCode;
  return OnBoth;
}

std::string FlagSorter::rebased(StringRef Path) const {
  if (Base.empty() || path::is_absolute(Path))
    return Path.str();
  llvm::SmallString<256> Joined(joinPath(Base, Path));
  path::remove_dots(Joined, /*remove_dot_dot=*/true);
  return std::string(Joined);
}

/// Handles \p Flag if it is one that is not passed on as it stands, and returns
/// whether it was.
bool FlagSorter::takeApart(const Arg &Flag) {
  if (isAny(Flag, {OPT_INPUT, OPT__DASH_DASH})) {
    for (StringRef Input : Flag.getValues())
      if (path::filename(Input) == path::filename(File))
        Result.Source = Input;
  } else if (isAny(Flag, {OPT_x})) {
    if (Result.Source.empty())
      Type = Flag.containsValue("none") ? "" : Flag.getValue();
  } else if (isAny(Flag, {OPT_o})) {
    Result.Output = Flag.getValue();
  } else if (isAny(Flag, {OPT_Wp_COMMA, OPT_Xpreprocessor})) {
    for (const char *Value : Flag.getValues())
      Preprocessor.push_back(Saver.save(Value).data());
  } else if (isAny(Flag, {OPT_Xclang})) {
    Frontend.push_back(Flag.getValue());
  } else if (isAny(Flag, {OPT_include_pch})) {
    Result.Precompiled.push_back(Flag.getValue());
  } else if (isAny(Flag, {OPT_include})) {
    // A name that is not found here is looked for on the include path.
    StringRef Name = Flag.getValue();
    Result.Includes.push_back(Name.starts_with("..") ? rebased(Name)
                                                     : Name.str());
  } else {
    return false;
  }
  return true;
}

void FlagSorter::add(Effect What, ArrayRef<std::string> Words,
                     bool ForFrontend) {
  std::vector<std::string> Spelled;
  for (const std::string &Word : Words) {
    if (ForFrontend)
      Spelled.push_back("-Xclang");
    Spelled.push_back(Word);
  }
  if (What & OnAST)
    llvm::append_range(Result.Parse, Spelled);
  if (What & OnCode)
    llvm::append_range(Result.Code, Spelled);
  if (What != None)
    llvm::append_range(All, Spelled);
}

void FlagSorter::sort(ArrayRef<const char *> Words, bool ForFrontend) {
  forEachFlag(
      Words, ForFrontend,
      [&](const Arg &Flag, std::vector<std::string> Spelled) {
        if (takeApart(Flag))
          return;
        SawStandard |= isAny(Flag, {OPT_std_EQ, OPT_ansi});
        if (isAny(Flag, {OPT_fcoverage_mapping, OPT_fno_coverage_mapping}))
          Result.HasCoverageMapping = isAny(Flag, {OPT_fcoverage_mapping});
        if (isAny(Flag, {OPT_I}))
          Result.IncludeFolders.push_back(Flag.getValue());
        if (!Base.empty() &&
            isAny(Flag, {OPT_I, OPT_isystem, OPT_iquote, OPT_idirafter}))
          Spelled = {Flag.getSpelling().str() + rebased(Flag.getValue())};
        Effect What = effectOf(Flag, Spelled.front(), Tool);
        if (What == None && !isAny(Flag, {OPT_M_Group, OPT_fplugin_EQ}))
          llvm::append_range(Result.Others, Spelled);
        add(What, Spelled, ForFrontend);
      });
}

Language FlagSorter::language() const {
  switch (Type.empty()
              ? types::lookupTypeForExtension(path::extension(File).substr(1))
              : types::lookupTypeForTypeSpecifier(Type.c_str())) {
  case types::TY_C:
  case types::TY_PP_C:
    return Type.empty() && Tool.IsCXXDriver ? Language::CXX : Language::C;
  case types::TY_CXX:
  case types::TY_PP_CXX:
  case types::TY_CXXModule:
    return Language::CXX;
  case types::TY_CHeader:
  case types::TY_CXXHeader:
    return Language::Header;
  default:
    return Language::Other;
  }
}

SortedFlags FlagSorter::run(ArrayRef<const char *> Words) {
  sort(Words, /*ForFrontend=*/false);
  sort(std::exchange(Preprocessor, {}), /*ForFrontend=*/false);
  sort(std::exchange(Frontend, {}), /*ForFrontend=*/true);

  Result.Input = language();
  if (Result.Input == Language::Other) {
    Result.Code = All;
    return Result;
  }
  StringRef Standard = Tool.defaultStandard(Result.Input == Language::CXX);
  if (!SawStandard && !Standard.empty())
    Result.Parse.push_back(("-std=" + Standard).str());
  if (!Tool.Target.empty())
    Result.Parse.insert(Result.Parse.begin(), "--target=" + Tool.Target);
  if (!Type.empty())
    Result.Parse.push_back("-x" + Type);
  return Result;
}

SortedFlags sortFlags(ArrayRef<const char *> Words, StringRef File,
                      const Compiler &Tool, StringRef Base) {
  return FlagSorter(File, Tool, Base).run(Words);
}

LinkWords sortLinkWords(ArrayRef<std::string> Words) {
  std::vector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  LinkWords Result;
  forEachFlag(Pointers, /*ForFrontend=*/false,
              [&](const Arg &Flag, const std::vector<std::string> &Spelled) {
                if (isAny(Flag, {OPT_Wl_COMMA, OPT_Xlinker}))
                  llvm::append_range(Result.Linker, Flag.getValues());
                else if (isAny(Flag, {OPT_INPUT, OPT_l, OPT_L, OPT_T, OPT_u,
                                      OPT_z, OPT_rpath, OPT_static}))
                  llvm::append_range(Result.Linker, Spelled);
                else if (isAny(Flag, {OPT_Link_Group}) ||
                         (!isAny(Flag, {OPT_Xclang}) &&
                          effectOf(Flag, Spelled.front(), {}) & OnCode))
                  llvm::append_range(Result.Driver, Spelled);
              });
  return Result;
}

} // namespace impact
