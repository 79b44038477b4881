@v = global i32 0, !associated !{ptr @v}

define void @f(ptr %p, float %x) !kcfi_type !{i64 1} {
  %a = load ptr, ptr %p, !align !0
  %again = load ptr, ptr %p, !align !0
  %b = load ptr, ptr %p, !dereferenceable !{i32 8}
  %c = fadd float %x, %x, !fpmath !{float -1.0}
  %d = load i8, ptr %p, !llvm.access.group !{!{}}
  %e = load i8, ptr %p, !mmra !{!"prefix only"}
  ret void, !annotation !{}
}
!0 = !{i64 3}
