; ModuleID = '<stdin>'
source_filename = "<stdin>"

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = module: (path: "lib\\one.o", hash: (1, 2, 3, 4, 4294967295))
^2 = gv: (guid: 10, summaries: (alias: (module: ^0, flags: (linkage: weak, visibility: protected, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0), aliasee: ^4)))
^3 = gv: (guid: 20, summaries: (variable: (module: ^1, flags: (linkage: private, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0), varFlags: (readonly: 1, writeonly: 0, constant: 1))))
^4 = gv: (guid: 30, summaries: (variable: (module: ^0, flags: (linkage: common, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0), varFlags: (readonly: 0, writeonly: 1, constant: 0), refs: (^3, ^5))))
^5 = gv: (guid: 500, summaries: (function: (module: ^1, flags: (linkage: weak_odr, visibility: hidden, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 1), insts: 12, funcFlags: (readNone: 0, readOnly: 1, noRecurse: 0, returnDoesNotAlias: 0, noInline: 0, alwaysInline: 0, noUnwind: 1, mayThrow: 0, hasUnknownCall: 0, mustBeUnreachable: 0), calls: ((callee: ^6, hotness: critical), (callee: ^5)), refs: (^6, readonly ^3, writeonly ^4)), function: (module: ^0, flags: (linkage: linkonce_odr, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0), insts: 11)))
^6 = gv: (guid: 18446744073709551615, summaries: (function: (module: ^0, flags: (linkage: internal, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 1, canAutoHide: 0), insts: 1, typeIdInfo: (typeTests: (^8, 77), typeTestAssumeVCalls: (vFuncId: (^7, offset: 8), vFuncId: (guid: 78, offset: 16)), typeCheckedLoadVCalls: (vFuncId: (^8, offset: 24)), typeTestAssumeConstVCalls: ((vFuncId: (^7, offset: 8), args: (1, 2)), (vFuncId: (guid: 79, offset: 0))), typeCheckedLoadConstVCalls: ((vFuncId: (^8, offset: 32), args: (3)))), params: ((param: 0, offset: [-4, 7]), (param: 2, offset: [0, -1], calls: ((callee: ^5, param: 1, offset: [8, 8])))))))
^7 = typeid: (name: "_ZTS6Circle", summary: (typeTestRes: (kind: unknown, sizeM1BitWidth: 0), wpdResolutions: ((offset: 0, wpdRes: (kind: singleImpl, singleImplName: "_ZN6Circle4areaEv")), (offset: 8, wpdRes: (kind: indir, resByArg: (args: (1, 2), byArg: (kind: uniqueRetVal, info: 0), args: (3), byArg: (kind: virtualConstProp, byte: 4, bit: 0)))), (offset: 16, wpdRes: (kind: branchFunnel))))) ; guid = 10890506760047283635
^8 = typeid: (name: "_ZTS5Shape", summary: (typeTestRes: (kind: byteArray, sizeM1BitWidth: 5, alignLog2: 3, sizeM1: 9, bitMask: 64, inlineBits: 6))) ; guid = 14923871475266172186
^9 = flags: 33
^10 = blockcount: 1500
