#include "IR.h"
#include "Testing.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace impact {
namespace {

/// Takes a word, a name with its sigil, a string or one other character.
StringRef takeToken(StringRef &Rest) {
  auto InWord = [](char C) {
    return llvm::isAlnum(C) || StringRef("_.$-").contains(C);
  };
  Rest = Rest.ltrim(' ');
  size_t Size = Rest.find_first_of("@%#!") == 0;
  if (Rest.substr(Size).starts_with("\""))
    Size = Rest.find('"', Size + 1) + 1;
  else
    Size += Rest.substr(Size).take_while(InWord).size();
  StringRef Token = Rest.take_front(std::max<size_t>(Size, 1));
  Rest = Rest.drop_front(Token.size());
  return Token;
}

std::string firstName(StringRef Line) {
  Line = Line.substr(Line.find('@'));
  return takeToken(Line).drop_front().trim('"').str();
}

std::string calleeOf(StringRef Call) {
  while (!Call.empty())
    if (StringRef Token = takeToken(Call);
        Token.starts_with("@") && Call.starts_with("("))
      return firstName(Token);
  return "";
}

/// Whether \p Callee takes a position only to put it into a failure message or
/// into the list of tests. Its last integer is then the line.
bool reportsPosition(StringRef Callee) {
  static constexpr StringRef Prefixes[] = {
      "_ZN7testing8internal12AssertHelperC",
      "_ZN7testing8internal12CodeLocationC",
      "_ZN7testing8internal8GTestLogC",
      "_ZN7testing8internal16SuiteApiResolverI",
      "_ZN7testing11ScopedTraceC",
      "_ZN5Catch14SourceLineInfoC"};
  return Callee == "__assert_fail" || llvm::any_of(Prefixes, [&](StringRef P) {
           return Callee.starts_with(P);
         });
}

/// Takes the line out of such a call, with the file before it and the name of
/// the function that `assert` puts after it.
std::string withoutPosition(StringRef Call) {
  static const llvm::Regex Line("^(.*)i(32|64) noundef [0-9]+");
  static const llvm::Regex Names(
      "@[^ ]+, LINE(, ptr noundef @__PRETTY[^ )]+)?");
  return Names.sub("POSITION", Line.sub("\\1LINE", Call));
}

class IRReader {
public:
  IRModule read(StringRef Text) {
    for (StringRef Line : llvm::split(Text, '\n')) {
      auto [Name, Meaning] = Line.split(" = ");
      if (Name.starts_with("%") || Name.consume_front("attributes "))
        Abbreviations[Name] = Name[0] == '#' ? Meaning.trim("{ }") : Meaning;
      else if (Name.starts_with("@"))
        Strings[firstName(Name)] = Meaning.split('"').second.split('"').first;
    }
    IRModule Result;
    IRGlobal *Open = nullptr;
    for (StringRef Line : llvm::split(Text, '\n')) {
      bool Declares = Line.starts_with("declare ");
      if (Declares || Line.starts_with("define ") || Line.starts_with("@")) {
        IRGlobal &Global = Result[firstName(Line)];
        Global.IsFunction = !Line.starts_with("@");
        Global.NoUnwind = isNoUnwind(Line);
        if (!Declares && !Line.contains(" = extern"))
          define(Global, Line);
        Open = Line.starts_with("define ") ? &Global : nullptr;
      } else if (Line == "}") {
        Open = nullptr;
      } else if (Open && Line.contains("@llvm.instrprof.")) {
        Open->ProfileName = Strings[firstName(Line.split('(').second)];
      } else if (Open &&
                 (Line.contains(" call ") || Line.contains(" invoke "))) {
        std::string Callee = calleeOf(Line);
        Open->Callees[Callee] |= isNoUnwind(Line);
        Open->Lines.push_back(reportsPosition(Callee)
                                  ? normalize(withoutPosition(Line))
                                  : normalize(Line));
      } else if (Open) {
        Open->Lines.push_back(normalize(Line));
      }
    }
    return Result;
  }

private:
  void define(IRGlobal &Global, StringRef Line) const {
    Global.Lines.push_back(normalize(Line));
    // The linkage comes first, and a strong definition names none.
    StringRef Rest = Line.split(Global.IsFunction ? "define " : " = ").second;
    Global.IsExported =
        !llvm::is_contained({"internal", "private", "linkonce_odr", "weak_odr",
                             "available_externally", "appending"},
                            takeToken(Rest));
  }

  bool isNoUnwind(StringRef Line) const {
    Line = Line.substr(Line.rfind('#'));
    return Abbreviations.lookup(takeToken(Line)).contains("nounwind");
  }

  IRGlobal::Line normalize(StringRef Text) const {
    IRGlobal::Line Result;
    append(Text, Result);
    return Result;
  }

  void append(StringRef Rest, IRGlobal::Line &To) const {
    // Which definition the linker takes is not a matter of one unit's code.
    static const llvm::StringSet<> Linkage = {
        "dso_local",    "internal",     "private",
        "linkonce_odr", "weak_odr",     "available_externally",
        "comdat",       "unnamed_addr", "local_unnamed_addr"};
    for (StringRef Last; !Rest.empty();) {
      StringRef Token = takeToken(Rest);
      if (Token == ";" || Token.starts_with("!"))
        return;
      // What an optimizer may assume of a pointer is no part of what code does.
      if (Token == "align" &&
          (Last != "," || StringRef(To.Text).contains("= load ")))
        takeToken(Rest);
      // A label is the same whatever its number.
      else if (Token == "blockaddress")
        Rest = Rest.split(')').second;
      else if (Token.starts_with("dereferenceable") ||
               (Token == "comdat" && Rest.starts_with("(")))
        Rest = Rest.split(')').second;
      else if (Token.starts_with("@"))
        To.Text += "@ ", To.Names.push_back(firstName(Token));
      else if (Abbreviations.contains(Token))
        append(Abbreviations.lookup(Token), To);
      else if (!Linkage.contains(Token) && Token != "," && Token != "nounwind")
        To.Text += Token.str() + " ";
      Last = Token;
    }
  }

  /// Named types and attribute groups.
  llvm::StringMap<StringRef> Abbreviations;
  llvm::StringMap<StringRef> Strings;
};

bool isVTable(StringRef Name) {
  return Name.starts_with("_ZTV") || Name.starts_with("_ZTT");
}

/// Whether a vtable has gained or lost slots, or has them in another order.
bool haveSlotsMoved(const IRModule &Old, const IRModule &New) {
  return llvm::any_of(Old, [&](const auto &Entry) {
    auto Now = New.find(Entry.first);
    if (!isVTable(Entry.first) || Now == New.end() ||
        Entry.second.Lines.empty() || Now->second.Lines.empty())
      return false;
    const auto &Was = Entry.second.Lines[0].Names;
    const auto &Is = Now->second.Lines[0].Names;
    return Was.size() != Is.size() ||
           (Was != Is && std::ranges::is_permutation(Was, Is));
  });
}

bool dependsOnSlots(const IRGlobal::Line &Line) {
  return llvm::any_of(Line.Names, isVTable) ||
         StringRef(Line.Text).contains("getelementptr inbounds ptr ptr");
}

class PrintAction : public clang::EmitLLVMOnlyAction {
public:
  explicit PrintAction(std::string &Text) : Out(Text) {}

  void EndSourceFileAction() override {
    EmitLLVMOnlyAction::EndSourceFileAction();
    if (std::unique_ptr<llvm::Module> Made = takeModule())
      Made->print(Out, nullptr);
  }

private:
  llvm::raw_string_ostream Out;
};

} // namespace

std::optional<IRModule> compileToIR(std::vector<std::string> Command,
                                    StringRef Folder) {
  // `final` only lets Clang call directly what it would have dispatched to.
  if (Command[0] == "clang++")
    Command.push_back("-Dfinal=");
  Command[0] = llvmTool(Command[0]);
  Command.insert(Command.end(),
                 {"-O0", "-S", "-emit-llvm", "-w", "-fprofile-instr-generate",
                  "-fdiscard-value-names", "-fno-caret-diagnostics", "-Xclang",
                  "-disable-llvm-passes"});
  // Starting a compiler would take longer than all that it then does.
  std::string Text;
  llvm::IntrusiveRefCntPtr Disk =
      llvm::vfs::createPhysicalFileSystem().release();
  must(llvm::errorCodeToError(Disk->setCurrentWorkingDirectory(Folder)));
  auto Files = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions(), Disk);
  clang::tooling::ToolInvocation Compiler(
      std::move(Command), std::make_unique<PrintAction>(Text), Files.get());
  clang::DiagnosticConsumer Silent;
  Compiler.setDiagnosticConsumer(&Silent);
  // Some edits crash the code generator.
  llvm::CrashRecoveryContext::Enable();
  bool Compiled = false;
  llvm::CrashRecoveryContext().RunSafely([&] { Compiled = Compiler.run(); });
  if (!Compiled)
    return std::nullopt;
  return IRReader().read(Text);
}

IRComparison::IRComparison(const IRModule &Old, const IRModule &New,
                           const std::set<std::string> &Covered)
    : Old(Old), New(New), Covered(Covered),
      SlotsMoved(haveSlotsMoved(Old, New)) {}

std::string IRComparison::differenceIn(const std::string &Name) const {
  auto Against = [&](const std::string &Other) {
    Seen Done;
    return compare(Name, Other, Done);
  };
  auto Was = Old.find(Name), Is = New.find(Name);
  if (Was == Old.end())
    return "";
  // Other definitions are emitted only while something in the unit uses them.
  if (Is == New.end() || Is->second.Lines.empty())
    return Was->second.IsExported ? "its definition is gone" : "";
  // Lambdas are numbered in the order in which Clang comes to need their names.
  if (StringRef(Name).contains("$_"))
    for (const std::string &Other : llvm::make_first_range(New))
      if (StringRef(Other).contains("$_") && Against(Other).empty())
        return "";
  return Against(Name);
}

/// Clang leaves out the handlers and clean-ups around a call that cannot throw.
/// They matter only to a test that runs the callee, which has itself changed.
bool IRComparison::calleeUnwindsDifferently(const std::string &Was,
                                            const std::string &Is) const {
  const auto &Callees = New.at(Is).Callees;
  for (const auto &[Name, Declared] : Old.at(Was).Callees) {
    auto Now = Callees.find(Name);
    if (Now == Callees.end())
      Now = llvm::find_if(Callees,
                          [Plain = llvm::demangle(Name)](const auto &Other) {
                            return llvm::demangle(Other.first) == Plain;
                          });
    if (Now != Callees.end() &&
        (Declared != Now->second ||
         (!Name.empty() &&
          Old.at(Name).NoUnwind != New.at(Now->first).NoUnwind)))
      return true;
  }
  // A coroutine calls await_suspend by way of a wrapper.
  for (const IRGlobal::Line &Line : Old.at(Was).Lines)
    for (const std::string &Name : Line.Names)
      if (StringRef(Name).starts_with(Was + ".__await") && New.contains(Name) &&
          calleeUnwindsDifferently(Name, Name))
        return true;
  return false;
}

std::string IRComparison::compare(const std::string &Was, const std::string &Is,
                                  Seen &Done) const {
  const IRGlobal &A = Old.at(Was), &B = New.at(Is);
  // Which form of a constructor is called depends on where it is defined.
  if (A.Lines.empty() || B.Lines.empty())
    return llvm::demangle(Was) == llvm::demangle(Is) ? ""
                                                     : Was + " became " + Is;
  if (!Done.emplace(Was, Is).second || calleeUnwindsDifferently(Was, Is))
    return "";
  // The deleting destructor of an abstract class is a trap that nothing calls.
  if (StringRef(Was).ends_with("D0Ev") &&
      (A.Callees.contains("llvm.trap") || B.Callees.contains("llvm.trap")))
    return "";
  for (auto [X, Y] : llvm::zip(A.Lines, B.Lines)) {
    // A call finds the same function in whichever slot it is.
    if (SlotsMoved && dependsOnSlots(X) && dependsOnSlots(Y))
      continue;
    if (X.Text != Y.Text)
      return "in " + Was + "\n  - " + X.Text + "\n  + " + Y.Text;
    for (auto [From, To] : llvm::zip(X.Names, Y.Names))
      if (std::string Found = follow(From, To, Done); !Found.empty())
        return Found;
  }
  return A.Lines.size() == B.Lines.size() ? "" : "in the length of " + Was;
}

std::string IRComparison::follow(const std::string &Was, const std::string &Is,
                                 Seen &Done) const {
  if (Was == Is &&
      (Covered.contains(Was) || llvm::is_contained(StartupGlobals, Was)))
    return "";
  if (Changed.contains(Was) && !New.contains(Was))
    return "";
  // What Clang numbers, and what has only been renamed, goes by its content.
  auto IsNumbered = [](StringRef Name) {
    return Name.contains('.') || Name.contains("$_") ||
           Name.starts_with("__cxx_global");
  };
  if (Was != Is && New.contains(Was) && Old.contains(Is) && !IsNumbered(Was))
    return Was + " became " + Is;
  return compare(Was, Is, Done);
}

} // namespace impact
