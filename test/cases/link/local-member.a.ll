$c = comdat largest
@c = global i32 1, comdat
@t = internal global i32 5, comdat($c)
@unused = internal global i32 6, comdat($c)
define ptr @u() {
  ret ptr @t
}
