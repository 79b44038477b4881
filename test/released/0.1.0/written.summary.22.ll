; ModuleID = '<stdin>'
source_filename = "shapes.c"

@count = internal global i32 0
@"\01raw" = global i32 1
@vtable = constant [2 x i64] [i64 ptrtoint (ptr @area to i64), i64 ptrtoint (ptr @"\01raw" to i64)]

@size = alias i32 (), ptr @area

@picked = ifunc void (), ptr @pick

declare void @unmentioned()

declare void @draw()

define internal ptr @pick() {
  ret ptr @draw
}

define i32 @area() {
  call void @draw()
  %n = load i32, ptr @count, align 4
  ret i32 %n
}

^0 = module: (path: "<stdin>", hash: (2177804369, 674436182, 386704589, 2606342257, 1682804590))
^1 = gv: (guid: 12345)
^2 = gv: (name: "vtable", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 0, writeonly: 0, constant: 1, vcall_visibility: 1), vTableFuncs: ((virtFunc: ^7, offset: 0)), refs: (^6, ^7)))) ; guid = 3405836996193402751
^3 = gv: (name: "pick", summaries: (function: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), insts: 1, refs: (^8)))) ; guid = 5048360297168029487
^4 = gv: (name: "unmentioned") ; guid = 8165181959330285094
^5 = gv: (name: "size", summaries: (alias: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), aliasee: ^7))) ; guid = 11229489669766954487
^6 = gv: (name: "raw", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 0, writeonly: 0, constant: 0)))) ; guid = 13760576290155844029
^7 = gv: (name: "area", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 3, calls: ((callee: ^8), (callee: ^1)), typeIdInfo: (typeTests: (99)), refs: (readonly ^9)))) ; guid = 16071117726431019595
^8 = gv: (name: "draw") ; guid = 17307746199109989505
^9 = gv: (name: "count", summaries: (variable: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 17432086543818825160
^10 = typeidCompatibleVTable: (name: "_ZTS5Shape", summary: ((offset: 0, ^2))) ; guid = 14923871475266172186
^11 = flags: 8
^12 = blockcount: 2
