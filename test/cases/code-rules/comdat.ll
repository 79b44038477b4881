target triple = "x86_64-pc-windows-msvc"

$group = comdat any
$key = comdat any

@elsewhere = external global i32, comdat($group)
@key = private global i32 0, comdat
