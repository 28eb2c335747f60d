// Calls that the compiler evaluates, and that so leave no coverage.
constexpr int twice(int X) { return X * 2; }
constexpr int thrice(int X) { return X * 3; }
constexpr int halve(int X) { return X / 2; }
constexpr int sum(int N) { int S = 0; for (int I = 1; I <= N; ++I) S += twice(I); return S; }
constexpr int apply(int (*F)(int), int X) { return F(X) + 1; }
constexpr const int &larger(const int &A, const int &B) { return A < B ? B : A; }
constexpr int given(int X = thrice(1)) { return X + 1; }
consteval int square(int X) { return X * X; }
constexpr int when() { return __builtin_is_constant_evaluated() ? 1 : 2; }
struct Pair {
  int First = halve(8);
  int Second = 2;
  constexpr Pair() = default;
  constexpr Pair(int A) : First(A + 1) {}
  constexpr const int &first() const { return First; }
  constexpr const int *second() const { return &Second; }
  constexpr Pair &grow() { First += 3; return *this; }
  constexpr int total() const { return First + Second; }
  constexpr explicit operator bool() const { return First > 3; }
  constexpr auto operator==(const Pair &) const -> bool = default;
};
struct View { const int *At; constexpr View(const int &X) : At(&X + 0) {} constexpr int get() const { return *At - 1; } };
struct Shape { constexpr virtual int sides() const { return 0; } };
struct Square : Shape { constexpr int sides() const override { return 4; } };
struct Adder { int *To; constexpr ~Adder() { *To += 2; } };
constexpr int scoped() { int N = 1; { Adder A{&N}; } return N; }
constexpr Square Unit;
constexpr auto Triple = [](int X) { return X * 3; };
constexpr int (*Chosen)(int) = halve;
int Start = sum(3);
constinit Pair Origin(2);
const int Early = when();
double Loose = twice(2) * 1.5;
int Sizes[twice(2)];
template <int N> int value() { return N; }
int runTime(int X) { Pair P(X); return twice(X) + thrice(X) + halve(X) + sum(X) + apply(Chosen, X) + larger(X, X) + Triple(X) + when(); }
int members(Pair P, int X) { return P.first() + *P.second() + P.grow().total() + bool(P) + View(X).get() + Square().sides() + scoped(); }
int start() { return Start; }
int origin() { return Origin.First; }
int early() { return Early; }
double loose() { return Loose; }
int *sizes() { return Sizes + 1; }
int argument() { return value<sum(2)>(); }
int immediate() { return square(3); }
int condition() { if (twice(2) == 4) return 1; return 0; }
int choice(int X) { return thrice(1) == 3 ? X : 0; }
bool both(bool B) { return halve(4) == 2 && B; }
int selector() { switch (sum(1)) { case 2: return 1; default: return 0; } }
int constant() { const int N = twice(4); return N; }
int array(int I) { int A[] = {twice(1), thrice(1), 3}; return A[I]; }
int object() { constexpr Pair P; return P.First; }
int defaulted() { if (given() == 4) return 1; return 0; }
int byPointer() { if (apply(thrice, 2) == 7) return 1; return 0; }
int byConstant() { if (Chosen(4) == 2) return 1; return 0; }
int byLocal() { int (*const F)(int) = twice; if (F(1) == 2) return 1; return 0; }
int byReference() { if (larger(1, 2) == 2) return 1; return 0; }
int byMember() { if (Pair(1).first() == 2) return 1; return 0; }
int byAddress() { return *Pair(1).second() == 2 ? 5 : 6; }
int byChain() { const int N = Pair(1).grow().First; return N; }
int byView() { if (*View(3).At == 3) return 1; return 0; }
int byConversion() { if (Pair(3)) return 1; return 0; }
int byComparison() { if (Pair(3) == Pair()) return 1; return 0; }
int byDispatch() { if (static_cast<const Shape &>(Unit).sides() == 4) return 1; return 0; }
int byLambda() { if (Triple(2) == 6) return 1; return 0; }
int byDestructor() { constexpr int N = scoped(); return N; }
int byBuiltin() { return __builtin_popcount(larger(3, 7)); }
int *byBound() { return new int[larger(2, 3)]; }
int byTemporary() { const Pair &P = Pair(larger(4, 5)); return P.Second; }
int byStatic() { static int N = thrice(2); return N++; }
int discarded() { if constexpr (halve(2) == 1) return 1; else return 2; }
