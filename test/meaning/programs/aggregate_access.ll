; on: x86_64
; A struct that is loaded and stored whole, and passed as a value in between.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@from = global { i8, i128, i8 } { i8 1, i128 2, i8 3 }
define internal { i8, i128, i8 } @bump({ i8, i128, i8 } %v) noinline {
  %w = insertvalue { i8, i128, i8 } %v, i8 9, 0
  ret { i8, i128, i8 } %w
}
define i32 @main() {
  %to = alloca [48 x i8], align 16
  %v = load volatile { i8, i128, i8 }, ptr @from
  %w = call { i8, i128, i8 } @bump({ i8, i128, i8 } %v)
  store volatile { i8, i128, i8 } %w, ptr %to
  %at16 = getelementptr i8, ptr %to, i64 16
  %at32 = getelementptr i8, ptr %to, i64 32
  %a = load volatile i8, ptr %to
  %b = load volatile i8, ptr %at16
  %c = load volatile i8, ptr %at32
  %ab = mul i8 %a, %b
  %abc = mul i8 %ab, %c
  %wrong = icmp ne i8 %abc, 54
  %status = zext i1 %wrong to i32
  ret i32 %status
}
