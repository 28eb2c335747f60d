// Instantiation, specialization, deduction, concepts and packs.
template <class T> struct Traits { static constexpr int Rank = 0; using Wider = long; };
template <> struct Traits<char> { static constexpr int Rank = 1; using Wider = int; };
template <class T> struct Traits<T *> { static constexpr int Rank = Traits<T>::Rank + 2; using Wider = T *; };
template <class T> constexpr T Zero = T(0);
template <> constexpr double Zero<double> = 0.5;
template <class T> using Wider = typename Traits<T>::Wider;
template <bool B> struct Enable {};
template <> struct Enable<true> { using Type = int; };
template <class T> concept Tiny = sizeof(T) <= 2;
template <class T> concept Sized = requires(T X) { X.size(); };
template <class T> concept Both = Tiny<T> && Sized<T>;
struct Bag { char C; int size() const { return 1; } };
struct Box { long L; int size() const { return 2; } };
template <class T> int kind(T) { return 0; }
template <Tiny T> int kind(T) { return 1; }
template <Both T> int kind(T) { return 2; }
template <class T> int kind(T *) { return 3; }
template <> int kind(double) { return 4; }
template <class T, typename Enable<(sizeof(T) > 4)>::Type = 0> int big(T) { return 1; }
int big(...) { return 0; }
template <class T> int measure(const T &X) { if constexpr (Sized<T>) return X.size(); else return sizeof X; }
template <class... T> auto total(T... X) { return (X + ... + 1) * sizeof...(T); }
template <class T = int, int N = 2> struct Array {
  T Items[N];
  static inline int Made = N;
  static T Spare;
  T &at(int I = N - 1) { return Items[I]; }
  int size() const requires(N > 1) { return N; }
  int size() const { return 1; }
  template <class U> U as() const { return U(Items[0]); }
  friend bool operator==(const Array &A, int X) { return A.Items[0] == X; }
};
template <class T, int N> T Array<T, N>::Spare = T(3);
template <class T> struct Cell { T Value; explicit(sizeof(T) > 4) Cell(T V) : Value(V) {} };
Cell(char) -> Cell<int>;
template <class D> struct Mixin { int run() { return static_cast<D *>(this)->step() + 1; } int step() { return 0; } };
struct Walker : Mixin<Walker> { int step() { return 2; } };
struct Config { int Size; bool Fast; };
constexpr Config Usual{4, true};
template <Config C> int configured() { return C.Fast ? C.Size : 0; }
template <Config C> const Config *stored() { return &C; }
int Counter = 1;
int Other = 2;
constexpr int *Target = &Counter;
template <int *P> int pointed() { return *P; }
constexpr double Ratio = 1.5;
template <auto V> auto constant() { return V; }
template <template <class> class W> int wrapped() { return sizeof(W<long>); }
template <int N> struct Factorial { static const int Value = N * Factorial<N - 1>::Value; };
template <> struct Factorial<0> { static const int Value = 1; };
template <class T> T &&forward(T &X) { return static_cast<T &&>(X); }
template <class T> int count() { static int N = sizeof(T); return ++N; }
template <class T> T negated(T X) { return -X; }
template long negated(long);
extern template short negated(short);
using Element = short;
int ranks() { return Traits<char *>::Rank + Traits<Element>::Rank; }
double zeros() { return Zero<Element> + Zero<double>; }
long widened(char C) { Wider<char> W = C; return W * 2; }
int kinds(Element E) { return kind(E); }
int bag() { return kind(Bag{}); }
int box() { return kind(Box{}) + kind(1.5) + kind(&Counter); }
int bigs(Element E) { return big(E) + big(Box{}); }
int measures(Element E) { return measure(Bag{}) + measure(E); }
long totals() { return total(1, 2L, 'c'); }
int arrays(Array<> &A) { return A.at() + A.size() + A.as<char>() + (A == 1); }
int statics() { return Array<Element, 3>::Made + Array<>::Spare; }
long guided() { Cell C('a'); return C.Value; }
int mixed(Walker W) { return W.run(); }
int objects() { return configured<Usual>() + stored<Usual>()->Size; }
int pointers() { return pointed<Target>(); }
double constants() { return constant<Ratio>() + Usual.*constant<&Config::Size>(); }
int templates() { return wrapped<Cell>() + Factorial<3>::Value; }
int counts(Element E) { return count<Element>() + negated(forward(E)); }
bool traits() { return __is_trivially_copyable(Bag) && Tiny<Element>; }
