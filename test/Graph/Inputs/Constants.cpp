// Constants, enumerations, macros, aliases and defaults.
#define SCALE 3
#define TWICE(X) ((X) * 2)
#define NAME(X) #X
#define FIELDS(F) F(Red, 1) F(Green, 2) F(Blue, 4)
#define ENUMERATOR(Name, Value) Name = Value,
const int Base = 4;
constexpr int Limit = Base * SCALE + 1;
constexpr double Rate = 0.25;
inline constexpr char Letter = 'a';
static const long Table[] = {1, Limit, 3, TWICE(Base)};
const char *const Words[3] = {"one", "two", NAME(three)};
constexpr const long *Second = &Table[1];
constexpr const long &Third = Table[2];
extern const int Shared = Limit - 2;
using Count = int;
typedef unsigned char Byte;
using Row = Count[Base];
using Wide = decltype(Limit + Table[0]);
enum Colour { FIELDS(ENUMERATOR) };
enum Level {
  Low,
  Spare,
  Medium,
  High = Medium + 2,
  Top,
};
enum class Mode : short { Off, Slow = Limit, Fast, Idle };
enum { Hidden = sizeof(Row) };
struct Bounds {
  static const int Most = 9;
  static constexpr Count Least = Most - 8;
  static inline int Current = 5;
  int Width = Base;
  int Height = Width + 1;
  Mode Kind = Mode::Slow;
  Bounds() = default;
  Bounds(int W, int H = Most) : Width(W), Height(H) {}
  Bounds(char C) : Bounds(C + 1) {}
  Bounds(long L) : Height(L) {}
};
struct Options { int Size = 2; bool Loud = true; Level Depth = Medium; const char *Tag = "x"; };
int scaled(int X, int By = SCALE, double Part = Rate);
int nested(int X = scaled(1), Options O = {.Size = 3});
int limit() { return Limit; }
double rate(Count N) { return N * Rate; }
int letter() { return Letter; }
long table(int I) { return Table[I]; }
const char *word(Byte I) { return Words[I]; }
long second() { return *Second; }
long third() { return Third; }
const int *shared() { return &Shared; }
Wide widen(Byte B) { return B; }
int rows(Row *R) { return R[1][0]; }
int colour(Colour C) { return C & (Green | Blue); }
bool isHigh(Level L) { return L >= High; }
int top() { return Top; }
long promote(Level L) { return L - 1; }
bool isFast(Mode M) { return M == Mode::Fast; }
Mode load(const Mode *M) { return M[1]; }
int hidden() { return Hidden; }
int least() { return Bounds::Least; }
int current() { return Bounds::Current++; }
int plain() { Bounds B; return B.Height; }
int sized() { return Bounds(2).Width; }
int delegated() { return Bounds('c').Width; }
int partly() { return Bounds(7L).Width; }
Options options() { return {}; }
Options some() { return Options(4, false); }
int defaults() { return scaled(2); }
int deeper() { return nested(); }
int pick(int X) { switch (X) { case Low: return 1; case Limit: return 2; case Top ... Top + 1: return 3; } return 0; }
int local() { const int N = Base + 1; enum { M = N * 2 }; return [] { return N + M; }(); }
const char *name() { return __func__; }
const char *pretty(Count) { return __PRETTY_FUNCTION__; }
constexpr long operator""_k(unsigned long long N) { return N * 1000; }
long literal() { return 2_k; }
#if SCALE > 2
int chosen() { return 1; }
#else
int chosen() { return 2; }
#endif
