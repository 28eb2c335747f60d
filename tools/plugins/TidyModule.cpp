// The clang-tidy checks; docs/checks.md describes them.

#include "TidyUnit.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace clang::tidy;

namespace impact {
namespace {

template <Check Which> class ImpactCheck : public ClangTidyCheck {
public:
  ImpactCheck(StringRef Name, ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Tidy(*Tidy),
        File(Options.getLocalOrGlobal("FindingsFile", FindingsFileName)) {
    if (Which == Check::WideChange)
      Allowed.MaxShare = Options.get("MaxShare", Allowed.MaxShare);
    if (Which == Check::HighCoupling)
      Allowed.MaxSuppliers = Options.get("MaxSuppliers", Allowed.MaxSuppliers);
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "FindingsFile", File);
    if (Which == Check::WideChange)
      Options.store(Stored, "MaxShare", Allowed.MaxShare);
    if (Which == Check::HighCoupling)
      Options.store(Stored, "MaxSuppliers", Allowed.MaxSuppliers);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    TidyUnit Unit(*Result.Context, Tidy.getCurrentBuildDirectory());
    std::optional<Evidence> Known = readFindings(Unit);
    if (!Known && !NeedsBaseline)
      if (Error Failure = Unit.observe().moveInto(Known))
        diag("%0") << toString(std::move(Failure));
    if (!Known)
      return;
    for (const Finding &Found : findFindings(*Known, Allowed))
      if (Found.By == Which)
        report(Found, Unit.locate(*Known, Found));
  }

private:
  static constexpr bool NeedsBaseline = Which != Check::HighCoupling;

  /// Reads the findings file, and reports what is wrong with it. That
  /// diagnostic has no location, so it is shown once, whatever the number of
  /// checks and units.
  std::optional<Evidence> readFindings(const TidyUnit &Unit) {
    std::string Path = Unit.findFile(File);
    std::optional<Evidence> Known;
    if (Path.empty()) {
      if (NeedsBaseline)
        diag("there is no findings file %0; write it with `clang-impact "
             "findings`, and name it in the option FindingsFile")
            << File;
    } else if (Error Failure = Unit.read(Path).moveInto(Known)) {
      diag("%0; run `clang-impact findings` again")
          << toString(std::move(Failure));
    } else if (NeedsBaseline && !Known->HasBaseline) {
      diag("%0 was written without a baseline; run `clang-impact record`, and "
           "then `clang-impact findings` again")
          << Path;
    }
    return Known;
  }

  void report(const Finding &Found, SourceLocation Where) {
    if (Where.isInvalid())
      return;
    diag(Where, "%0") << Found.Message;
    for (const std::string &Note : Found.Notes)
      diag(Where, "%0", DiagnosticIDs::Note) << Note;
  }

  ClangTidyContext &Tidy;
  std::string File;
  Limits Allowed;
};

class ImpactModule : public ClangTidyModule {
  template <Check Which> static void add(ClangTidyCheckFactories &Factories) {
    Factories.registerCheck<ImpactCheck<Which>>(nameOf(Which));
  }
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    add<Check::UntestedChange>(Factories);
    add<Check::WideChange>(Factories);
    add<Check::HighCoupling>(Factories);
  }
};

ClangTidyModuleRegistry::Add<ImpactModule>
    Registered("impact-module", "The checks of clang-impact");

} // namespace
} // namespace impact
