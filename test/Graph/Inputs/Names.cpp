// Lookup, overloads, conversions, operators, lambdas and attributes.
#include <Library.h>
int show(int);
int show(long);
int show(double);
int show(const char *);
int show(...);
int Depth = 1;
namespace outer {
int Depth = 2;
struct Item { int N; };
int visit(Item);
inline namespace v1 { int version() { return 1; } }
namespace v2 { int version() { return 2; } }
int depth() { return Depth; }
}
int visit(...);
namespace alias = outer::v2;
using outer::version;
struct Number {
  int N;
  Number(int);
  explicit Number(double);
  Number(std::initializer_list<long>);
  operator int() const;
  explicit operator bool() const;
  int get() &;
  int get() const &;
  int get() &&;
  static int make(int);
  int operator[](int) const;
  friend int operator+(Number, int) { return 3; }
};
struct Key { int Major; char Minor; auto operator<=>(const Key &) const = default; };
struct Near { int find(int); int Size; };
struct Far : Near { using Near::find; int find(long); int Size; };
extern "C" int external(int);
int relabelled(int) asm("other");
[[noreturn]] void stop();
[[gnu::const]] int pure(int);
[[gnu::weak]] int optional();
[[gnu::always_inline]] inline int inlined(int X) { return X + 1; }
[[gnu::ms_abi]] int foreign(int);
[[gnu::visibility("hidden")]] int unseen() { return 4; }
static int own() { return 5; }
auto deduced() { return 6; }
int overloads(short S, float F) { return show(S) + show(F) + show("a") + show(2L); }
int found() { return visit(outer::Item{1}); }
int versions() { return version() + alias::version(); }
int built() { Number A = 1.5; Number B(2.5); Number C{3}; return A; }
int tested(Number N) { return N ? N + 1 : N[2]; }
int qualified(Number N, const Number C) { return N.get() + C.get() + Number(1).get() + N.make(1); }
bool ordered(Key A, Key B) { return A < B; }
bool equal(Key A, Key B) { return A != B; }
int hiding(Far F) { return F.find(1) + F.Size; }
int linked() { return external(1) + relabelled(2) + foreign(3); }
int stopped(int X) { if (X) stop(); return pure(X); }
int present() { return optional ? optional() : inlined(1); }
long inferred() { return deduced() + own() + unseen(); }
auto address() { int (*F)(long) = show; return F; }
int captures(int A, int B) {
  int C = 3;
  auto ByValue = [A, B] { return A - B; };
  auto ByReference = [&, C] { return A++ + C; };
  auto Counter = [N = A + 1, M = B]() mutable { return ++N - M; };
  auto Generic = [=](auto X) { return X * A + C; };
  return ByValue() + ByReference() + Counter() + Generic(1) + Generic(1.5);
}
int shadowed(int A) {
  long Depth = 4;
  return [=] { return Depth + A; }();
}
auto ordered(int A, int B) { return [A, B] { return A - B; }; }
auto implied(int A, int B) { int C = A + B; return [&, B] { return A - B * C; }; }
int closures() { return ordered(1, 2)() + implied(3, 4)(); }
auto pointer() { return +[](int X) { return X + 2; }; }
struct Widget { int N; int run() { return [*this] { return N; }() + [this] { return N + 1; }(); } };
int widget(Widget W) { return W.run(); }
