// What C has and C++ has not, or has with another meaning.
#define COUNT 3
#define MAX(A, B) ((A) > (B) ? (A) : (B))
#define KIND(X) _Generic((X), int: 1, long: 2, double: 3, default: 4)
typedef int Value;
typedef unsigned long Size;
enum { Slots = COUNT + 1, Last };
typedef enum { Off, On = 2, Auto } State;
typedef struct { Value X; Value Y; } Point;
struct Line { Point From; Point To; char Name[Slots]; unsigned Dashed : 1; };
struct Message { short Size; Value Data[]; };
union Bits { float Real; unsigned Whole; };
struct Tagged { State Tag; union { int Number; char *Text; }; };
typedef union __attribute__((transparent_union)) { int *Number; char *Text; } Either;
typedef void Handler(Value);
typedef float Pair __attribute__((ext_vector_type(2)));
const int Limit = 8;
int Tentative;
int Tentative;
int Open[];
static Value Table[Slots] = {[1] = 2, [COUNT] = 4};
Point Origin = {.Y = 1};
struct Line Edge = {.From = {1, 2}, .From.Y = 3, .Name = "ab"};
Point *Literal = &(Point){5, 6};
_Atomic Value Shared = 1;
_Thread_local int Mine = 2;
_Alignas(16) char Buffer[COUNT];
volatile int Port;
int old();
int modern(long, double);
int print(const char *, ...);
_Noreturn void stop(void);
void accept(Either);
void release(Value *);
void unlock(Value *);
int ancient(A, B) char A; float B; { return A + B; }
static inline int clamp(Value X) { return MAX(X, Limit); }
inline int maybe(void) { return 1; }
int target(void) { return 2; }
int other(void) __attribute__((alias("target")));
int calls(char C, float F) { return old(C, F) + modern(C, F) + print("%d", C, F); }
int inlines(void) { return clamp(2) + maybe() + other(); }
int kind(Value X) { return KIND(X); }
int table(int I) { return Table[I] + Open[0]; }
int globals(void) { return Tentative + Origin.Y + Literal->X + Mine; }
char edge(void) { return Edge.Name[1] + Buffer[1]; }
int state(State S) { return S == Auto ? Last : S - 1; }
Point middle(struct Line L) { return (Point){.X = (L.From.X + L.To.X) / 2}; }
Value data(struct Message *M) { return M->Data[1] + sizeof *M; }
unsigned bits(float F) { return (union Bits){F}.Whole; }
unsigned cast(float F) { return ((union Bits)F).Whole; }
int tagged(struct Tagged *T) { return T->Number; }
void either(int *P) { accept(P); }
void handle(Handler *H) { H(1.5); }
int shared(void) { return Shared += 2; }
void poll(void) { Port; }
void halt(int X) { if (X) stop(); }
Size variable(int N) { Value A[N + 1][COUNT]; return sizeof A; }
Value matrix(int N, Value M[][N * Slots]) { return M[1][2]; }
Value viewed(int N, void *P) { return ((Value (*)[N + Last])P)[1][0]; }
Size measured(int N) { return sizeof(Point[N + 2]); }
int cleaned(void) { Value V __attribute__((cleanup(release))) = 1; return V; }
int counted(void) { static int N = COUNT; return N++; }
int summed(int N, ...) { __builtin_va_list L; __builtin_va_start(L, N); Point P = __builtin_va_arg(L, Point); __builtin_va_end(L); return P.Y; }
int chosen(void) { return __builtin_choose_expr(__builtin_types_compatible_p(Value, int), 1, 2); }
Size offset(int I) { return __builtin_offsetof(struct Message, Data[I]); }
Size room(void) { return __builtin_object_size(&Edge.To, 0); }
double complex(_Complex double Z) { return __real__(Z * Z); }
float swizzle(Pair P) { return P.yx.x; }
__typeof__(Origin.X) typed(void) { __auto_type V = Origin.X; return V / 2; }
