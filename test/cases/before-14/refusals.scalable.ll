define <vscale x 4 x i1> @lanes(ptr %base, <vscale x 4 x i32> %index) {
  %places = getelementptr i32, ptr %base, <vscale x 4 x i32> %index
  %same = icmp eq <vscale x 4 x i32> %index, zeroinitializer
  ret <vscale x 4 x i1> %same
}
