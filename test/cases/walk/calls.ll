declare i32 @puts(i8*)
declare i32 @personality(...)
declare void @"\01odd\0Aname"()
@also = alias void (), void ()* @0

define void @0() {
  ret void
}

define void @main(void ()* %unknown) personality i32 (...)* @personality {
  call void bitcast (i32 (i8*)* @puts to void ()*)()
  call void %unknown()
  call void @also()
  call void @"\01odd\0Aname"()
  invoke void @0() to label %done unwind label %caught
caught:
  landingpad i32 cleanup
  br label %done
done:
  ret void
}
