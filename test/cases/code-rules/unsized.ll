%hidden = type opaque

@wide = external global <vscale x 4 x i32>

declare void @take(ptr byval(%hidden))

define void @f(ptr %p) {
  %slot = alloca %hidden, align 4
  %next = getelementptr %hidden, ptr %p
  ret void
}
