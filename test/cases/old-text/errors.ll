; The verifier's rules hold in old text, at its own positions.
declare void @f(i8* byval nest)
!llvm.module.flags = !{!0, !1}
!0 = metadata !{i32 1, metadata !"a", i32 1}
!1 = metadata !{i32 3, metadata !"r", metadata !{metadata !"a", i32 2}}
