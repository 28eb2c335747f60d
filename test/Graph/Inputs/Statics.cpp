// Variables with static or thread storage, and the code that initializes them.
int effect(int);
struct Service { int Id; Service(int N) : Id(effect(N)) {} ~Service() { effect(Id); } };
struct Quiet { int N; Quiet(int X) : N(X + 1) {} };
struct Literal { int N; mutable int Hits; constexpr Literal(int X) : N(X), Hits(0) {} };
struct Closing { int N = 1; ~Closing() { effect(N); } };
constexpr int Priority = 200;
int Seed = 3;
int Zeroed[4];
static long Hidden = 4;
extern int Elsewhere;
int *Pointer = &Seed;
int &Reference = Zeroed[1];
const int &Temporary = 5;
alignas(8) char Buffer[8] = "abc";
[[gnu::section("mine")]] int Placed = 6;
int First = effect(1);
int Second = effect(First + 2);
Service Main(2);
Service Pool[2] = {3, 4};
Quiet Alone(7);
const Literal Fixed(8);
Closing AtExit;
[[clang::no_destroy]] Closing Never;
[[gnu::init_priority(Priority)]] Service Soon(5);
inline int Common = effect(6);
template <class T> struct Registry { static inline int Slot = effect(sizeof(T)); };
thread_local int PerThread = 9;
thread_local Service Worker(10);
namespace { int Private = 11; }
struct Counter { static int Total; static const int Step; };
int Counter::Total = 12;
const int Counter::Step = 2;
int one() { return 1; }
int two() { return 2; }
struct Entry { const char *Name; int (*Run)(); };
const Entry Entries[] = {{"one", one}, {"two", two}};
auto Callback = [](int X) { return X + Seed; };
[[gnu::constructor(Priority)]] static void early() { effect(13); }
[[gnu::destructor]] static void late() { effect(14); }
int seed() { return Seed; }
long hidden() { return Hidden++ + Private; }
int elsewhere() { return Elsewhere; }
int pointer() { return *Pointer; }
int reference() { return Reference + Temporary; }
char buffer(int I) { return Buffer[I]; }
int placed() { return Placed; }
int second() { return Second + Common; }
int services() { return Main.Id + Pool[1].Id + Soon.Id; }
int alone() { return Alone.N; }
int fixed() { return Fixed.N + Fixed.Hits; }
int never() { return Never.N; }
int slot() { return Registry<long>::Slot; }
int perThread() { return PerThread++; }
int worker() { return Worker.Id; }
int total() { return Counter::Total += Counter::Step; }
int entry(int I) { return Entries[I].Run(); }
int callback() { return Callback(1); }
int next() { static int N = 1; return N++; }
int once(int X) { static Service S(X); return S.Id; }
int lazy() { thread_local Closing C; return C.N; }
inline int shared() { static const int Table[] = {1, 2, 3}; static int I; return Table[I++]; }
int sharing() { return shared(); }
int declared() { extern int Seed; return Seed + 1; }
