// Indexes each unit while the instrumented build compiles it.

#include "clang-impact/Index/InCompiler.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

class IndexAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return impact::indexWhileCompiling(Compiler);
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  /// By then the object file is made, and nothing that we ask can alter it.
  ActionType getActionType() override { return AddAfterMainAction; }
};

FrontendPluginRegistry::Add<IndexAction>
    Registered("clang-impact", "Index the unit for clang-impact");

} // namespace
