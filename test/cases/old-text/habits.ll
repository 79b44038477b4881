; Old, though today's parser takes it all.
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* null }]
@chosen = ifunc void (), i8* ()* @choose

declare void @takes(i32 align 4)

define i8* @choose() {
  ret i8* null
}

define x86_intrcc void @handler(i32* %frame) {
  call void asm "incl $0", "=*m"(i32* %frame)
  store i32 0, i32* %frame, !tbaa !0
  ret void
}

!0 = !{!"int", !1}
!1 = !{!"root", null}
