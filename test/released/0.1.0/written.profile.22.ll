; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @make(ptr %p) {
  ret void
}

define void @use() {
  tail call void @make(ptr null)
  ret void
}

^0 = module: (path: "<stdin>", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "make", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 1, typeIdInfo: (typeTests: (5)), allocs: ((versions: (none), memProf: ((type: notcold, stackIds: (18000000000000000000, 7, 9)), (type: cold, stackIds: (8, 7, 9))))), callsites: ((callee: ^2, clones: (0), stackIds: (7))), params: ((param: 0, offset: [0, 3])), refs: (^2)))) ; guid = 2773618655352560905
^2 = gv: (name: "use", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 2, calls: ((callee: ^1, hotness: hot, tail: 1)), callsites: ((callee: ^1, clones: (0), stackIds: (9, 8)))))) ; guid = 10390528640146077534
^3 = blockcount: 0
