$inline = comdat any
$table = comdat largest
@inline.guard = linkonce_odr global i8 2, comdat($inline)
@table = global i64 2, comdat
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 2, ptr @init, ptr @inline.guard }, { i32, ptr, ptr } { i32 3, ptr @own, ptr null }]

define linkonce_odr i32 @inline() comdat {
  ret i32 2
}

define internal void @init() comdat($inline) {
  ret void
}

define internal void @own() {
  call i32 @inline()
  ret void
}
