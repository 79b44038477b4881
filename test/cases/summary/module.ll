; A module with its own summary. The GUIDs of locals, and so the order of the entries, change with LLVM 18.
source_filename = "shapes.c"

@count = internal global i32 0
@"\01raw" = global i32 1
@vtable = constant [2 x i64] [i64 ptrtoint (i32 ()* @area to i64), i64 ptrtoint (i32* @"\01raw" to i64)]
@size = alias i32 (), i32 ()* @area
@picked = ifunc void (), void ()* ()* @pick

declare void @unmentioned()
declare void @draw()

define internal void ()* @pick() {
  ret void ()* @draw
}

define i32 @area() {
  call void @draw()
  %n = load i32, i32* @count
  ret i32 %n
}

^0 = module: (path: "shapes.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "area", summaries: (function: (module: ^0, flags: (linkage: external), insts: 3, calls: ((callee: ^2), (callee: ^8)), typeIdInfo: (typeTests: (99)), refs: (readonly ^3))))
^2 = gv: (name: "draw")
^3 = gv: (name: "count", summaries: (variable: (module: ^0, flags: (linkage: internal, dsoLocal: 1), varFlags: (readonly: 1, writeonly: 1, constant: 0))))
^4 = gv: (name: "\01raw", summaries: (variable: (module: ^0, flags: (linkage: external), varFlags: (readonly: 0, writeonly: 0, constant: 0))))
^5 = gv: (name: "vtable", summaries: (variable: (module: ^0, flags: (linkage: external), varFlags: (readonly: 0, writeonly: 0, constant: 1, vcall_visibility: 1), vTableFuncs: ((virtFunc: ^1, offset: 0)), refs: (^1, ^4))))
^6 = gv: (name: "size", summaries: (alias: (module: ^0, flags: (linkage: external), aliasee: ^1)))
^7 = gv: (name: "pick", summaries: (function: (module: ^0, flags: (linkage: internal, dsoLocal: 1), insts: 1, refs: (^2))))
^8 = gv: (guid: 12345)
^9 = typeidCompatibleVTable: (name: "_ZTS5Shape", summary: ((offset: 0, ^5)))
^10 = flags: 8
^11 = blockcount: 2
