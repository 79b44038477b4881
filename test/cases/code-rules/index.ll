define void @f(<2 x i32> %pair) {
  %a = shufflevector <2 x i32> %pair, <2 x i32> %pair, <2 x i32> <i32 0, i32 4>
  %b = shufflevector <2 x i32> %pair, <2 x i32> %pair, <2 x i32> %pair
  ret void
}
