// Construction, copy elision, temporaries, destruction and exceptions.
void note(int);
void quiet(int) noexcept;
struct Res {
  int Id = 1;
  Res() { note(1); }
  Res(int N) : Id(N) {}
  Res(const Res &O) : Id(O.Id) { note(2); }
  Res(Res &&O) noexcept : Id(O.Id) { quiet(3); }
  Res &operator=(const Res &) { note(4); return *this; }
  Res &operator=(Res &&) { note(5); return *this; }
  ~Res() { quiet(Id); }
};
struct Lock { Lock(); ~Lock(); };
struct Plain { int N; int M = 2; };
struct Owner {
  Res First;
  Lock Guard;
  Plain Data;
  Res Many[2];
};
struct Child : Res { using Res::Res; Lock Guard; int Extra = 3; };
struct Kept { Res Held; Kept() = default; Kept(const Kept &) = default; Kept(Kept &&) = default; ~Kept() = default; };
struct [[clang::trivial_abi]] Handle { int *P; Handle(const Handle &); ~Handle() { quiet(6); } };
struct Wrapped { Handle H; Handle G; };
struct Pooled {
  long N;
  static void *operator new(unsigned long);
  static void operator delete(void *, unsigned long);
  static void *operator new[](unsigned long);
  static void operator delete[](void *, unsigned long);
};
struct Error { int Code; };
struct Other { int Why; };
struct Worse : Other, public Error { Res Detail; };
void sink(Res);
void look(const Res &);
Res named() { Res R; note(7); return R; }
Res either(bool B) { Res A; Res C(2); if (B) return A; return C; }
Res moved(Res R) { return R; }
void passed(Res &R) { sink(R); sink(static_cast<Res &&>(R)); }
void converted() { look(3); }
int extended() { const Res &R = Res(4); note(8); return R.Id; }
void maybe(bool B) { B ? look(Res(1)) : note(9); }
void owner() { Owner O; }
void copied(Owner &O) { Owner P = O; }
void assigned(Owner &A, Owner &B) { A = B; }
void shifted(Owner &A, Owner &B) { A = static_cast<Owner &&>(B); }
Owner *built() { return new Owner{Res(1), {}, {1}}; }
void child() { Child C(5); }
Kept kept(Kept &K) { return static_cast<Kept &&>(K); }
int zeroed() { return Plain().N; }
void wrapped(Wrapped W) { note(10); }
Res *several(int N) { return new Res[N]{1, 2}; }
void release(Res *R) { delete[] R; }
Pooled *pooled() { return new Pooled; }
Pooled *pools(int N) { return new Pooled[N]; }
void unpool(Pooled *P) { delete P; }
void unpools(Pooled *P) { delete[] P; }
void ended(Kept *K) { K->~Kept(); }
void fail(int N) { if (N) throw Worse{{1}, {2}}; throw Error{3}; }
void failWith(Worse *W) { throw W; }
int caught() { try { note(11); } catch (const Error &E) { return E.Code; } catch (Worse W) { return 1; } catch (...) { throw; } return 0; }
int caughtPointer() { try { note(12); } catch (Worse *const &) { return 1; } return 0; }
void sealed() noexcept { note(13); }
void guarded(void (*Call)() noexcept) { Lock L; Call(); }
using Callback = void (*)(int) noexcept;
void called(Callback C) { Lock L; C(1); }
bool throws() { return noexcept(Kept(Kept())) && noexcept(quiet(1)); }
struct Tried { Res R; Tried() try : R(1) { note(14); } catch (int) { note(15); } };
void tried() { Tried T; }
