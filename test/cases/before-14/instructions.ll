define double @negate(double %x, <2 x float> %v) {
  %exact = fneg double %x
  %loose = fneg nnan <2 x float> %v
  ret double %exact
}

define i1 @frozen(i1 %x, i32 noundef %known) {
  %hidden = freeze i1 %x
  %same = freeze i32 %known
  %zero = freeze i32 poison
  %sum = add i32 %same, %zero
  ret i1 %hidden
}

define ptr @forward(ptr align 8 %p) {
  %r = musttail call ptr @forward(ptr align 16 %p)
  ret ptr undef
}
