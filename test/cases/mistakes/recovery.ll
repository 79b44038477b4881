declare void @g()
declare i32 @personality(...)

; %a is unknown, so no type is wrong for it, and its use need not follow it. The last `add` has its own fault.
define void @unknown_value() {
  %early = add i8 %a, 1
  %a = ad i32 1, 2
  %b = add i64 %a, 1
  %c = fadd float %a, 1.0
  %d = add float %a, 1.0
  ret void
}

; The broken `br` still leads to %join, and may lead elsewhere. %x is not defined on the way through %left.
define i32 @broken_terminator(i1 %c) {
entry:
  br i1 %c label %left, label %right
left:
  switch i32 0, label %join [
    i32 0 label %join
    i32 1, label %other
  ]
right:
  %x = add i32 1, 2
  br label %join
join:
  %p = phi i32 [ 0, %left ], [ 0, %left ], [ 1, %right ]
  ret i32 %x
other:
  %q = phi i32 [ 0, %right ]
  ret i32 %q
}

define void @brace(ptr %p) {
  %a = getelementptr i32, i32 }, ptr %p, i32 0, i32 1
  stor i32 0, ptr %a
  ret i32 0
}

; The lines that go on with an instruction draw no errors, nor does the missing pad.
define void @continued() personality ptr @personality {
  invoke void @g(i32)
      to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i33 
      cleanup
      catch ptr null
  resume { ptr, i32 } %e
done:
  ret void
}

; A run of numbers that starts too low has one error. So does a call that may have taken a number.
define i32 @numbers(i32) {
  %0 = add i32 1, 2
  %1 = add i32 %0, 2
  %2 = add i32 %1, 2
  call i32 @missing()
  ret i32 %3
}

define void @twice() {
  %a = add i32 1, 2
  %a = add i64 1, 2
  %b = add i64 %a, 1
  br label %next
next
  %c = add i32 1,
  %d = add i32 1, 2
  %e = add i32 %d, %c
  ret void 0
}

define void @one_line() { %a = add i32 1 br label %b b: ret void }
