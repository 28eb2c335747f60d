// The parts of a statement that are evaluated only under a condition.

#ifndef CLANG_IMPACT_LIB_REVIEW_ARMS_H
#define CLANG_IMPACT_LIB_REVIEW_ARMS_H

#include "Alignment.h"
#include <map>

namespace impact {

/// An arm of `?:`, or the right operand of `&&` or `||`. Coverage has a block
/// for it, though it is no piece of its own.
struct Arm {
  /// The operator that it follows.
  TokenId Operator = 0;
  /// The tokens on either side of the condition that leads to it.
  TokenId BeforeCondition = 0, AfterCondition = 0;
  /// The arm that holds it, or null.
  const Arm *Parent = nullptr;
};

/// The arms of a file, as its tokens show them. The `&&` of a reference passes
/// for an operator too, but coverage has no block that begins after it.
class ArmMap {
public:
  explicit ArmMap(const LexedFile &Text);
  ArmMap(const ArmMap &) = delete;

  /// Returns the innermost arm that holds every operand among \p Tokens, or
  /// null. If there is no operand, it goes by the operators. The tokens must be
  /// in order.
  const Arm *around(ArrayRef<TokenId> Tokens) const;
  /// Returns the arm that follows the token \p Operator, or null.
  const Arm *after(TokenId Operator) const;

private:
  const LexedFile &Text;
  std::map<TokenId, Arm> ByOperator;
  /// The innermost arm that holds each token.
  std::vector<const Arm *> Innermost;
};

} // namespace impact

#endif
