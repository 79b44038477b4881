// Clang 14 compiles the files old_*, and clang 22 the others. They lay out `Wide` alike, but not by the same IR.
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>
template <class T> struct Box { T value; T twice() const { return value + value; } };
struct Failure : std::runtime_error { int code; Failure(int c) : std::runtime_error("failure"), code(c) {} };
struct Shape { virtual ~Shape() {} virtual double area() const = 0; };
struct Wide { char tag; __int128 big; int after; };
struct Registrar { Registrar(const char *name); };
std::vector<std::string> &names();
std::unique_ptr<Shape> square(double side);
std::unique_ptr<Shape> circle(double radius);
int old_half(int n);
int new_half(int n);
long sum_old(Wide *w);
inline int &shared_count() { static int count = 40; return count; }
