define void @f(ptr %p) personality ptr @f {
entry:
  invoke void %p() to label %next unwind label %empty

next:
  invoke void %p() to label %done unwind label %other

empty:
  %a = landingpad i32
  resume i32 %a

other:
  %b = landingpad i64 catch i32 0
  br label %done

done:
  ret void
}
