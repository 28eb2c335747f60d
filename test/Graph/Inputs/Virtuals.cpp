// Dispatch, thunks, virtual bases and type information.
#include <Library.h>
void note(int);
struct Shape {
  int Id = 1;
  virtual ~Shape() { note(1); }
  virtual int area() const { return 0; }
  virtual int sides() const = 0;
  virtual int scale(int By = 2) { return By; }
  int plain() const { return 3; }
};
int Shape::sides() const { return 9; }
struct Named { long Tag; virtual const char *name() { return "a"; } virtual int operator()(int) { return 1; } };
struct Square : public Shape, public Named {
  int Side = 2;
  ~Square() { note(2); }
  int area() const override { return Side * Side; }
  int sides() const { return 4; }
  int scale(int By = 3) { return By + 1; }
  const char *name() { return "b"; }
  int plain() const { return 4; }
};
struct Tile final : Square { int area() const { return 1; } int operator()(int) { return 2; } };
struct Keyed { virtual int first(); virtual int second(); int N; };
int Keyed::first() { return 1; }
int Keyed::second() { return 2; }
struct Root { int R = 1; virtual int id() { return R; } };
struct Up : virtual Root { int U = 2; int id() { return U; } };
struct Down : virtual Root { int D = 3; Down() { note(D); } };
struct Diamond : Up, Down { int Own = 4; };
struct Head { long H; };
struct Part { int P; };
struct Whole : Head, Part {};
struct Maker { virtual Part *make() { return nullptr; } };
struct WholeMaker : Maker { Whole *Made; Whole *make() { return Made; } };
struct Single { virtual int only() { return 1; } };
struct Freed { virtual ~Freed() = default; static void operator delete(void *); };
struct Later : Freed { int N; static void operator delete(void *, unsigned long); };
enum class Kind { One };
int area(const Shape &S) { return S.area(); }
int sides(Shape *S) { return S->sides(); }
int scale(Shape &S, Square &Q) { return S.scale() + Q.scale(); }
int plain(Shape &S, Square &Q) { return S.plain() + Q.plain(); }
int direct(Square &Q) { return Q.Shape::area(); }
int call(Named &N) { return N(1) + *N.name(); }
int known() { Square Q; return Q.area(); }
int tile(Tile &T) { return T.area(); }
Shape *square() { return new Square; }
Named *tiled() { return new Tile; }
void drop(Shape *S) { delete S; }
Keyed *keyed() { return new Keyed; }
int second(Keyed &K) { return K.second(); }
Root *diamond() { return new Diamond; }
int root(Down &D) { return D.R + D.id(); }
Maker *maker() { return new WholeMaker; }
auto member() { return &Single::only; }
Freed *later() { return new Later; }
Square *down(Shape *S) { return dynamic_cast<Square *>(S); }
Named &across(Shape &S) { return dynamic_cast<Named &>(S); }
void *whole(Root *R) { return dynamic_cast<void *>(R); }
const char *dynamicName(Shape &S) { return typeid(S).Name; }
const char *staticName(Whole &W) { return typeid(W).Name; }
const char *typeNames() { return typeid(Kind).Name + *typeid(Diamond).Name; }
Single Only;
Single *only() { return &Only; }
