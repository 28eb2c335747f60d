#include "Dialect.h"
#include "../FilesRead.h"
#include "../Parse.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace impact {
namespace {

/// The operators that Clang would answer for itself, not for the other
/// compiler.
constexpr StringRef Operators[] = {"__building_module",
                                   "__has_attribute",
                                   "__has_builtin",
                                   "__has_c_attribute",
                                   "__has_constexpr_builtin",
                                   "__has_cpp_attribute",
                                   "__has_declspec_attribute",
                                   "__has_extension",
                                   "__has_feature",
                                   "__has_warning",
                                   "__is_identifier",
                                   "__is_target_arch",
                                   "__is_target_environment",
                                   "__is_target_os",
                                   "__is_target_vendor"};
constexpr StringRef AnswerMacro = "__clang_impact_answer";

/// Gives the other compiler's answers to the Operators. Each operator is a
/// macro for AnswerMacro, which this class defines anew just before it is
/// expanded.
class Interpreter : public PPCallbacks {
public:
  Interpreter(Preprocessor &PP, Dialect &Other, bool &Guessed)
      : PP(PP), Other(Other), Guessed(Guessed) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *Arguments) override {
    const MacroInfo *Body = Macro.getMacroInfo();
    if (!Arguments || Body->getNumTokens() != 1 ||
        Body->getReplacementToken(0).getIdentifierInfo() !=
            PP.getIdentifierInfo(AnswerMacro))
      return;
    std::string Question = PP.getSpelling(Name) + "(";
    for (const Token *Next = Arguments->getUnexpArgument(0);
         Next->isNot(tok::eof); ++Next)
      Question += PP.getSpelling(*Next);
    std::optional<std::string> Value = Other.answer(Question + ")");
    Guessed |= !Value;

    Token Number;
    Number.startToken();
    Number.setKind(tok::numeric_constant);
    PP.CreateString(Value.value_or("0"), Number);
    MacroInfo *Answer = PP.AllocateMacroInfo(Number.getLocation());
    Answer->setTokens(Number, PP.getPreprocessorAllocator());
    Answer->setDefinitionEndLoc(Number.getLocation());
    PP.appendDefMacroDirective(PP.getIdentifierInfo(AnswerMacro), Answer);
  }

private:
  Preprocessor &PP;
  Dialect &Other;
  bool &Guessed;
};

} // namespace

std::vector<std::string> Dialect::commandFor(const CompileCommand &Unit,
                                             const Roots &Paths) {
  std::vector<std::string> Words = {Unit.Program};
  for (const std::string &Flag : Unit.CodeFlags)
    Words.push_back(Paths.localText(Flag));
  llvm::copy_if(Unit.Arguments, std::back_inserter(Words), [](StringRef Word) {
    return Word.starts_with("--sysroot=") || Word.starts_with("--gcc-") ||
           Word.starts_with("-nostdinc");
  });
  bool IsC = Unit.Arguments.front() == "clang" && Unit.File.ends_with(".c");
  Words.insert(Words.end(), {"-w", "-E", "-P", IsC ? "-xc" : "-xc++"});
  return Words;
}

Error Dialect::introduce() {
  std::string Probe;
  for (StringRef Name : Operators)
    Probe +=
        ("#ifdef " + Name + "\n#define __impact" + Name + "\n#endif\n").str();
  if (Error Failure = writeFile(Scratch, Probe))
    return Failure;
  std::vector<std::string> Words = Command;
  Words.insert(Words.begin(), {"env", "LC_ALL=C"});
  Words.insert(Words.end(), {"-dM", "-v", Scratch});
  Expected<ProgramResult> Said = runProgram(Words);
  if (!Said)
    return Said.takeError();
  if (Said->Status != 0 || Said->Output.empty())
    return makeError(Command.front() + " does not tell its macros");
  StringRef Output = Said->Output;
  for (StringRef Name : Operators) {
    Macros += ("#undef " + Name + "\n").str();
    if (Output.contains(("__impact" + Name + " ").str()))
      Macros += ("#define " + Name + "(...) " + AnswerMacro + "\n").str();
  }
  for (StringRef Line : llvm::split(Output, '\n'))
    if (!Line.starts_with("#define __has_include"))
      Macros += (Line + "\n").str();
  StringRef List = StringRef(Said->Errors).split("#include <...>").second;
  for (StringRef Line : llvm::split(List.split("\nEnd of").first, '\n'))
    if (Line.consume_front(" /"))
      IncludeFolders.push_back("/" + Line.str());
  return Error::success();
}

std::optional<std::string> Dialect::answer(const std::string &Question) {
  std::lock_guard Guard(Lock);
  return Answers[Question];
}

Error Dialect::askOpenQuestions() {
  std::lock_guard Guard(Lock);
  std::vector<std::optional<std::string> *> Open;
  std::string Probe;
  for (auto &[Question, Value] : Answers)
    if (!Value) {
      Probe += "answer " + Question + "\n";
      Open.push_back(&Value);
    }
  if (Open.empty())
    return Error::success();
  if (Error Failure = writeFile(Scratch, Probe))
    return Failure;
  std::vector<std::string> Words = Command;
  Words.push_back(Scratch);
  Expected<ProgramResult> Said = runProgram(Words);
  if (!Said)
    return Said.takeError();
  llvm::SmallVector<StringRef> Values;
  StringRef(Said->Output).split(Values, "answer ");
  if (Values.size() != Open.size() + 1)
    return makeError(Command.front() + " does not say what it supports");
  for (auto [Into, Value] : llvm::zip(Open, llvm::drop_begin(Values)))
    *Into =
        std::max(Value.ltrim().take_while(llvm::isDigit), StringRef("0")).str();
  return Error::success();
}

Expected<std::vector<Shared<FileFacts>>>
Dialect::preprocess(CompileCommand Unit, FileCache &Files) {
  if (std::lock_guard Guard(Lock); Macros.empty())
    if (Error Failure = introduce())
      return Failure;
  std::vector<std::string> Flags = {"-nostdinc"};
  for (const std::string &Folder : IncludeFolders)
    Flags.insert(Flags.end(), {"-idirafter", Folder});
  Unit.Arguments.insert(Unit.Arguments.begin() + 1, Flags.begin(), Flags.end());

  // An answer can lead to a branch with further questions.
  for (;;) {
    std::vector<Shared<FileFacts>> Read;
    bool Guessed = false, Failed = true;
    std::string Fault =
        consumeUnit(Unit, Files, [&](CompilerInstance &Compiler) {
          Preprocessor &PP = Compiler.getPreprocessor();
          StringRef Own = PP.getPredefines();
          PP.setPredefines(
              Macros + Own.substr(Own.find("# 1 \"<command line>\"")).str());
          SourceView View(Compiler.getSourceManager(), Files);
          FilesRead Listener(PP, View);
          PP.addPPCallbacks(std::make_unique<Interpreter>(PP, *this, Guessed));
          PP.SetMacroExpansionOnlyInDirectives();
          PP.EnterMainSourceFile();
          Token Next;
          do
            PP.Lex(Next);
          while (Next.isNot(tok::eof));
          Read = Listener.describe({}, {});
          Failed = Compiler.getDiagnostics().hasErrorOccurred();
          return nullptr;
        });
    if (!Guessed && Failed)
      return makeError(Fault);
    if (!Guessed)
      return Read;
    if (Error Failure = askOpenQuestions())
      return Failure;
  }
}

} // namespace impact
