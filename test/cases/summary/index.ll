; A combined index with every part that LLVM 14 has. Entries come in no order, and refer ahead.
^7 = module: (path: "lib\5Cone.o", hash: (1, 2, 3, 4, 4294967295))
^3 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^10 = gv: (guid: 500, summaries: (function: (module: ^7, flags: (linkage: weak_odr, visibility: hidden, live: 1, canAutoHide: 1), insts: 12, refs: (writeonly ^12, readonly ^13, ^11), funcFlags: (noUnwind: 1, readOnly: 1), calls: ((callee: ^11, hotness: critical), (callee: ^10), (callee: ^15, hotness: cold))), function: (module: ^3, flags: (linkage: linkonce_odr), insts: 11)))
^11 = gv: (guid: 18446744073709551615, summaries: (function: (module: ^3, flags: (linkage: internal, dsoLocal: 1, notEligibleToImport: 1), insts: 1, typeIdInfo: (typeTests: (^20, 77), typeTestAssumeVCalls: (vFuncId: (^21, offset: 8), vFuncId: (guid: 78, offset: 16)), typeCheckedLoadVCalls: (vFuncId: (^20, offset: 24)), typeTestAssumeConstVCalls: ((vFuncId: (^21, offset: 8), args: (1, 2)), (vFuncId: (guid: 79, offset: 0))), typeCheckedLoadConstVCalls: ((vFuncId: (^20, offset: 32), args: (3)))), params: ((param: 0, offset: [-4, 7]), (param: 2, offset: [0, -1], calls: ((callee: ^10, param: 1, offset: [8, 8]))), (param: 3, offset: [0, 0], calls: ((callee: ^15, param: 0, offset: [0, 0])))))))
^12 = gv: (guid: 30, summaries: (variable: (module: ^3, flags: (linkage: common), varFlags: (readonly: 0, writeonly: 1, constant: 0), refs: (^13, ^10))))
^13 = gv: (guid: 20, summaries: (variable: (module: ^7, flags: (linkage: private), varFlags: (readonly: 1, writeonly: 0, constant: 1))))
^14 = gv: (guid: 10, summaries: (alias: (module: ^3, flags: (linkage: weak, visibility: protected), aliasee: ^12)))
^15 = gv: (guid: 40)
^20 = typeid: (name: "_ZTS5Shape", summary: (typeTestRes: (kind: byteArray, sizeM1BitWidth: 5, alignLog2: 3, sizeM1: 9, bitMask: 64, inlineBits: 6)))
^21 = typeid: (name: "_ZTS6Circle", summary: (typeTestRes: (kind: unknown, sizeM1BitWidth: 0), wpdResolutions: ((offset: 0, wpdRes: (kind: singleImpl, singleImplName: "_ZN6Circle4areaEv")), (offset: 8, wpdRes: (kind: indir, resByArg: (args: (1, 2), byArg: (kind: uniqueRetVal, info: 0), args: (3), byArg: (kind: virtualConstProp, byte: 4, bit: 0)))), (offset: 16, wpdRes: (kind: branchFunnel)))))
^22 = flags: 33
^23 = blockcount: 1500
