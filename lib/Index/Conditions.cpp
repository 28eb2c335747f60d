#include "Conditions.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

StringRef firstDirective(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End);
}

/// Without spaces and parentheses; empty if those may matter.
static std::string conditionOf(StringRef Directive) {
  std::string Text = Directive.split("//").first.str();
  llvm::erase_if(Text, [](char C) { return llvm::isSpace(C) || C == '\\'; });
  StringRef Rest = Text;
  if (Rest.ends_with("*/") && Rest.count("/*") == 1)
    Rest = Rest.split("/*").first;
  if (Rest.contains("!(") || Rest.contains('?') || Rest.contains(")==") ||
      (Rest.contains("&&") && Rest.contains("||")))
    return "";
  std::string Condition =
      Rest.consume_front("#ifndef") ? "!" + Rest.str()
      : Rest.consume_front("#if") || Rest.consume_front("#elif") ? Rest.str()
                                                                 : "";
  llvm::erase_if(Condition, [](char C) { return C == '(' || C == ')'; });
  return Condition;
}

static bool isFalse(StringRef Term) {
  if (!Term.consume_front("defined"))
    Term.consume_front("def");
  auto [Macro, Bound] = Term.split('>');
  return (Bound.empty() ||
          Bound.ltrim('=').ltrim('0').find_first_of("123456789") == 0) &&
         llvm::is_contained({"0", "_WIN32", "_WIN64", "_MSC_VER", "__CYGWIN__",
                             "__MINGW32__", "__MINGW64__", "__APPLE__",
                             "__FreeBSD__", "__NetBSD__", "__OpenBSD__",
                             "__sun", "_AIX"},
                            Macro);
}

static bool isTrue(StringRef Term) {
  return Term == "1" ||
         (Term.consume_front("!") && !Term.contains('>') && isFalse(Term));
}

/// Whether any term that \p Any joins is \p So, or else all that \p All joins.
static bool decides(StringRef Directive, StringRef Any, StringRef All,
                    bool So(StringRef)) {
  std::string Condition = conditionOf(Directive);
  return StringRef(Condition).contains(Any)
             ? llvm::any_of(llvm::split(Condition, Any), So)
             : llvm::all_of(llvm::split(Condition, All), So) &&
                   !Condition.empty();
}

bool neverHolds(StringRef Directive) {
  return decides(Directive, "&&", "||", isFalse);
}

bool alwaysHolds(StringRef Directive) {
  return decides(Directive, "||", "&&", isTrue);
}

} // namespace impact
