#include "Arms.h"

namespace impact {
namespace {

/// How far the text within one pair of brackets has been read.
struct Level {
  /// The arm that holds the brackets, and the innermost one that is open.
  const Arm *Outer = nullptr, *Open = nullptr;
  /// The token before the expression that is being read.
  TokenId Before = 0;
  /// Whether the compiler evaluates the statement, so that no test counts it.
  bool IsConstant = false;

  /// Ends the innermost arms, for as long as they follow one of \p Operators.
  void close(const LexedFile &Text, ArrayRef<StringRef> Operators) {
    for (; Open != Outer &&
           llvm::is_contained(Operators, Text[Open->Operator].Text);
         Open = Open->Parent)
      Before = Open->BeforeCondition;
  }

  /// Returns the arm that the token \p Id opens, if it opens one.
  std::optional<Arm> armAfter(const LexedFile &Text, TokenId Id) {
    StringRef Word = Text[Id].Text;
    if (Word == ":") {
      close(Text, {"&&", "and", "||", "or", ":"});
      // It may end a label, or be that of a range-based loop.
      if (Open == Outer)
        return std::nullopt;
      return Arm{Id, Open->BeforeCondition, Open->AfterCondition, Open->Parent};
    }
    if (Word == "?")
      close(Text, {"&&", "and", "||", "or"});
    else if (Word == "||" || Word == "or")
      close(Text, {"&&", "and"});
    else if (Word != "&&" && Word != "and")
      return std::nullopt;
    return Arm{Id, Before, Id, Open};
  }
};

} // namespace

ArmMap::ArmMap(const LexedFile &Text) : Text(Text), Innermost(Text.size()) {
  std::vector<Level> Levels(1);
  for (TokenId Id = 0; Id < Text.size(); ++Id) {
    if (Text[Id].InDirective)
      continue;
    auto Is = [&](ArrayRef<StringRef> Words) {
      return Text.hasAny(Id, Id + 1, Words);
    };
    Level &Here = Levels.back();
    Innermost[Id] = Here.Open;
    bool FollowsType = Text[Id - 1].IsName || Text[Id - 1].Text == ">";
    if (Is({"(", "["}) || (Is({"{"}) && FollowsType && Here.Open)) {
      Levels.push_back({Here.Open, Here.Open, Id, Here.IsConstant});
    } else if (Is({"{"})) {
      // The statements of a body lie in no arm.
      Levels.push_back({.Before = Id});
    } else if (Is({")", "]", "}"})) {
      if (Levels.size() > 1)
        Levels.pop_back();
      Levels.back().IsConstant &= !Is({"}"});
    } else if (Is({",", ";"})) {
      Here = {Here.Outer, Here.Outer, Id, Here.IsConstant && Is({","})};
    } else if (Is({"=", "return"})) {
      Here.Before = Id;
    } else if (Is({"constexpr", "constinit", "static"})) {
      Here.IsConstant = true;
    } else if (std::optional<Arm> Next = Here.armAfter(Text, Id);
               Next && !Here.IsConstant) {
      Innermost[Id] = Next->Parent;
      Here.Open = &(ByOperator[Id] = *Next);
      Here.Before = Id;
    }
  }
}

const Arm *ArmMap::around(ArrayRef<TokenId> Tokens) const {
  auto Operands = llvm::to_vector(llvm::make_filter_range(Tokens, [&](auto Id) {
    return !after(Id) && !Text.hasAny(Id, Id + 1, {")", "]", ",", ";"});
  }));
  if (Operands.empty())
    llvm::copy_if(Tokens, std::back_inserter(Operands),
                  [&](TokenId Id) { return after(Id); });
  if (Operands.empty())
    return nullptr;
  const Arm *Found = Innermost[Operands.back()];
  while (Found && Operands.front() < Found->Operator)
    Found = Found->Parent;
  return Found;
}

const Arm *ArmMap::after(TokenId Operator) const {
  auto Found = ByOperator.find(Operator);
  return Found == ByOperator.end() ? nullptr : &Found->second;
}

} // namespace impact
