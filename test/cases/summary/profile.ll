; A memory profile in a module's own summary, with a tail call and every other list that a function can have.
define void @make(ptr %p) {
  ret void
}

define void @use() {
  tail call void @make(ptr null)
  ret void
}

^0 = module: (path: "profile.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "make", summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, typeIdInfo: (typeTests: (5)), params: ((param: 0, offset: [0, 3])), refs: (^2), callsites: ((callee: ^2, clones: (0), stackIds: (7))), allocs: ((versions: (none), memProf: ((type: notcold, stackIds: (18000000000000000000, 7, 9)), (type: cold, stackIds: (8, 7, 9))))))))
^2 = gv: (name: "use", summaries: (function: (module: ^0, flags: (linkage: external), insts: 2, calls: ((callee: ^1, hotness: hot, tail: 1)), callsites: ((callee: ^1, clones: (0), stackIds: (9, 8))))))
