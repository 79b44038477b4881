@strong_wins = global i32 2
@first_weak = weak global i32 2
@weak_over_linkonce = weak global i32 2
@larger_common = common global i64 0, align 8
@narrowed = external hidden global i32
@not_constant = external global i32
@name = global i32 2
@elsewhere = global i32 2

define i32 @defined_later() {
  %n = call i32 @helper()
  ret i32 %n
}

define linkonce_odr i32 @helper() {
  ret i32 2
}
