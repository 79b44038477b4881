$c = comdat largest
@c = global i32 1, comdat
@t = internal alias i32, ptr @c
define ptr @u() {
  ret ptr @t
}
define ptr @v() {
  ret ptr @c
}
