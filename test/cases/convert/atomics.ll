define i32 @f(ptr %p, i32 %n, i1 %c) {
entry:
  br i1 %c, label %count, label %done
count:
  %up = atomicrmw volatile uinc_wrap ptr %p, i32 %n acq_rel
  %down = atomicrmw udec_wrap ptr %p, i32 %up syncscope("agent") monotonic
  br label %done
done:
  %r = phi i32 [ %down, %count ], [ 0, %entry ]
  ret i32 %r
}

define void @g(ptr %p, float %x) {
  %most = atomicrmw fmaximum ptr %p, float %x seq_cst
  %less = atomicrmw usub_cond ptr %p, i8 3 seq_cst
  %lanes = load atomic <2 x half>, ptr %p acquire, align 4
  store atomic <2 x half> %lanes, ptr %p release, align 4
  ret void
}
