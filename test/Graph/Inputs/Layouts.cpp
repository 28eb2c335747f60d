// Sizes, offsets, alignment, bit-fields and the ways in which values are passed.
constexpr int Width = 3;
struct Point {
  char Tag;
  int X;
  int Y;
  short Spare[2];
};
struct Flags {
  unsigned Ready : 1;
  int Level : Width;
  unsigned : 0;
  unsigned char Rest : 4;
};
struct Empty {};
struct Holder { [[no_unique_address]] Empty None; int Value; Point At; Point *Next; };
struct [[gnu::packed]] Packet { char Kind; int Size; };
#pragma pack(push, 2)
struct Tight { char Kind; long Size; };
#pragma pack(pop)
struct alignas(8) Cell { char Mark; };
union Word { int Whole; char Bytes[4]; float Real; };
struct Variant { int Which; union { int Number; double Real; }; struct { char Low; char High; } Part; };
struct Padded { int Big; char Small; };
struct Tail { char Last; };
struct Joined : Padded, Tail { long After; };
struct Left { int L; int M; };
struct Right { int R; int get() const { return R; } };
struct Both : Left, Right { int Own; };
struct Small { float A; float B; };
struct Copied { int N; Copied() = default; Copied(const Copied &) = default; ~Copied() = default; };
typedef int Lanes __attribute__((vector_size(16)));
typedef int Aligned __attribute__((aligned(8)));
struct Mixed { char C; Aligned A; Lanes V; };
void take(Small, Copied);
int y(const Point &P) { return P.Y; }
Point *next(Point *P) { return P + 1; }
long distance(Point *A, Point *B) { return A - B; }
void step(Cell *&C) { ++C; }
Point *row(Point (*Rows)[2]) { return Rows[1]; }
Point *same(Point &P) { return &P; }
void copy(Point &A, const Point &B) { A = B; }
int level(Flags F) { return F.Level; }
void set(Flags *F) { F->Rest = 2; }
int inner(Holder *H) { return H->At.X; }
int value(Holder *H) { return H->Value; }
int size(Packet *P) { return P->Size; }
long tight(Tight *T) { return T->Size; }
unsigned long sizes() { return sizeof(Holder) + alignof(Cell); }
unsigned long offset() { return __builtin_offsetof(Holder, At.Y); }
char low(Word W) { return W.Bytes[0]; }
Word word() { return {1}; }
double real(Variant *V) { return V->Real + V->Part.High; }
Tail *tail(Joined *J) { return J; }
void assign(Padded &A, const Padded &B) { A = B; }
void assignBase(Joined &A, const Joined &B) { A = B; }
Right *right(Both *B) { return B; }
Both &both(Right &R) { return static_cast<Both &>(R); }
int inherited(Both &B) { return B.get(); }
int Point::*member() { return &Point::Y; }
int Both::*widen(int Right::*M) { return M; }
auto narrow(int (Both::*M)() const) { return static_cast<int (Right::*)() const>(M); }
int through(Both &B, int Right::*M) { return B.*M; }
int parts(Left L) { auto [A, B] = L; return A - B; }
int named() { Point P{.X = 1, .Y = 2}; return P.X; }
void pass() { take({1, 2}, {}); }
Small give(Small (*Make)()) { return Make(); }
Cell *make(int N) { return new Cell[N]; }
void drop(Point *P) { delete P; }
Lanes add(Mixed *M) { return M->V + M->A; }
long bits(Small S) { return __builtin_bit_cast(long, S); }
void clear(Holder *H) { __builtin_memset(H, 0, sizeof *H); }
Holder Global = {{}, 1, {'a', 2, 3}};
int *Inside = &Global.At.Y;
Flags Preset = {1, 2};
int inside() { return *Inside + Preset.Ready; }
