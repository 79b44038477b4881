target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %a) {
entry:
  %b = add i32 %a, 7
  %c = mul i32 %b, %b
  ret i32 %c
}
