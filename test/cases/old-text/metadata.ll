; Metadata and debug info as they were up to LLVM 3.5.
define i32 @f(i32* %p, i32 %x) {
  call void @llvm.dbg.declare(metadata !{i32* %p}, metadata !2), !dbg !0
  call void @llvm.note(metadata !{i32 %x})
  %a = load i32* %p, !hint !3, align 2, !dbg !0
  store i32 %a, i32* %p, dbg !4, hint !{metadata !"s", i32 %x}
  ret i32 %a
}
declare void @llvm.dbg.declare(metadata, metadata)
declare void @llvm.note(metadata)

!kept = !{null, !3, null}
!llvm.dbg.sp = !{!1}
!0 = metadata !{i32 7, i32 3, metadata !1, null}
!1 = metadata !{i32 458769, i32 0, i32 12, metadata !"f.c", metadata !"/src"}
!2 = metadata !{i32 459008, metadata !1, metadata !"p"}
!3 = metadata !{metadata !"likely", metadata !5}
!4 = metadata !{i32 8, i32 5, metadata !1, null}
!5 = metadata !{i32 1}
