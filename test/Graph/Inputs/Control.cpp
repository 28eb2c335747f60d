// Branches, loops, jumps, bindings and coroutines.
#include <Library.h>
void note(int);
struct Guard { int N; ~Guard(); };
struct Wait {
  int Value;
  bool await_ready() noexcept { return false; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  int await_resume() noexcept { return Value; }
};
struct Task {
  struct Promise {
    int Last = 0;
    Guard Held{1};
    Promise() = default;
    Promise(int N) : Last(N) {}
    static void *operator new(unsigned long);
    Task get_return_object() { return {}; }
    Wait initial_suspend() { return {1}; }
    Wait final_suspend() noexcept { return {2}; }
    Wait yield_value(int N) { Last = N; return {3}; }
    Wait yield_value(long) { return {4}; }
    Wait await_transform(int N) { return {N}; }
    void return_value(int N) { Last = N; }
    void unhandled_exception() { note(1); }
  };
  int Id;
};
Task counter(int N) { for (int I = 0; I < N; ++I) co_yield I; co_return co_await 5; }
Task holder(Guard G) { co_return G.N; }
struct Cursor { int *At; int &operator*() { return *At; } void operator++() { ++At; } bool operator!=(Cursor O) { return At != O.At; } };
struct Range { int Items[4]; Cursor begin() { return {Items}; } Cursor end() { return {Items + 4}; } };
int *begin(Range &);
int *end(Range &);
struct Two { int A; int B; template <int I> int get() { return I ? A : B; } };
template <> struct std::tuple_size<Two> { static const int value = 2; };
int Grid[3];
constexpr int Step = 2;
constexpr bool Verbose = false;
int summed(Range R) { int S = 0; for (int X : R) S += X; return S; }
int grid() { int S = 0; for (auto &X : Grid) S += X++; return S; }
int bound(Two T) { auto [A, B] = T; return [=] { return A - B; }(); }
int branches(int X) {
  if (Verbose) note(2);
  if (int Y = X * 2; Y > 4) return Y;
  else if (X < 0) [[unlikely]] note(3);
  else { Guard G{X}; note(4); }
  while (X > 10) { X -= Step; if (X == 12) break; if (X & 1) continue; note(5); }
  do { ++X; } while (X < 3);
  for (Guard G{1}; X < 8; X += Step) note(X);
  return X ?: 6;
}
int cases(int X) {
  switch (X) {
  case 0:
  case 1: note(1); [[fallthrough]];
  case Step: note(2); break;
  default: note(3);
  case 7: { Guard G{2}; return 4; }
  }
  return 0;
}
int duff(int N) { switch (N % 2) { case 0: do { note(1); case 1: note(2); } while (--N > 0); } return N; }
int jumps(int X) {
Again:
  note(X);
  if (X > 5) goto Done;
  { Guard G{X++}; if (X < 3) goto Again; }
Done:
  return X;
}
int computed(int X) { static void *To[] = {&&One, &&Two}; goto *To[X]; One: return 1; Two: return 2; }
int expression(int X) { return ({ int Y = X + 1; Y * Step; }); }
int assumed(int X) { [[assume(X > Step)]]; return X; }
int tail(int X) { [[clang::musttail]] return cases(X); }
int assembly(int X) { asm volatile("addl %1, %0" : "+r"(X) : "i"(Step)); return X; }
int atomic(int *P) { return __atomic_fetch_add(P, 1, Step); }
