$inline = comdat any
$table = comdat largest
@inline.guard = linkonce_odr global i8 1, comdat($inline)
@table = global i8 1, comdat
@table.extra = global i8 1, comdat($table)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @inline.guard }]

define linkonce_odr i32 @inline() comdat {
  ret i32 1
}

define internal void @init() comdat($inline) {
  call i32 @inline()
  ret void
}
