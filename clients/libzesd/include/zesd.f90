! libzesd for Fortran. Compile this file with your program, since a .mod fits only one compiler.
! The procedures are those of zesd.h. A function gives 0, or -1 with the cause in `error`.
module zesd
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: zesd_region, zesd_read, zesd_read_text, zesd_memory
  public :: zesd_region_begin, zesd_region_end, zesd_region_joules
  public :: zesd_region_check, zesd_region_seconds, zesd_region_error_joules

  integer(c_int), parameter :: timeout_ms = 5000
  integer, parameter :: text_size = 256

  type, bind(c) :: zesd_region
    type(c_ptr) :: timeline = c_null_ptr
    integer(c_int64_t) :: begin_nanos = 0, end_nanos = 0
  end type

  interface
    integer(c_int) function c_read(device, field, timeout, value, error) bind(c, name="zesd_read")
      import
      character(kind=c_char) :: device(*), field(*), error(*)
      integer(c_int), value :: timeout
      real(c_double) :: value
    end function

    integer(c_int) function c_read_text(device, field, timeout, text, size, error) &
        bind(c, name="zesd_read_text")
      import
      character(kind=c_char) :: device(*), field(*), text(*), error(*)
      integer(c_int), value :: timeout
      integer(c_size_t), value :: size
    end function

    integer(c_int) function c_memory(device, timeout, free, total, error) bind(c, name="zesd_memory")
      import
      character(kind=c_char) :: device(*), error(*)
      integer(c_int), value :: timeout
      integer(c_int64_t) :: free, total
    end function

    subroutine c_begin(region, name, device) bind(c, name="zesd_region_begin_named")
      import
      type(zesd_region) :: region
      character(kind=c_char) :: name(*), device(*)
    end subroutine

    integer(c_int) function c_check(region, error) bind(c, name="zesd_region_check")
      import
      type(zesd_region), intent(in) :: region
      character(kind=c_char) :: error(*)
    end function

    real(c_double) function zesd_region_seconds(region) bind(c, name="zesd_region_seconds")
      import
      type(zesd_region), intent(in) :: region
    end function

    integer(c_int) function c_error_joules(region, joules, error) &
        bind(c, name="zesd_region_error_joules")
      import
      type(zesd_region), intent(in) :: region
      real(c_double) :: joules
      character(kind=c_char) :: error(*)
    end function

    subroutine zesd_region_end(region) bind(c, name="zesd_region_end")
      import
      type(zesd_region) :: region
    end subroutine

    integer(c_int) function c_joules(region, joules, is_estimate, error) &
        bind(c, name="zesd_region_joules")
      import
      type(zesd_region), intent(in) :: region
      real(c_double) :: joules
      integer(c_int) :: is_estimate
      character(kind=c_char) :: error(*)
    end function
  end interface

contains

  ! An absent or blank device is the caller's own.
  recursive subroutine to_c(text, terminated)
    character(*), intent(in), optional :: text
    character(:, kind=c_char), allocatable, intent(out) :: terminated
    terminated = c_null_char
    if (present(text)) terminated = trim(text) // c_null_char
  end subroutine

  recursive subroutine explain(status, cause, error)
    integer, intent(in) :: status
    character(*), intent(in) :: cause
    character(*), intent(out), optional :: error
    if (present(error)) error = ""
    if (present(error) .and. status /= 0) error = cause(:index(cause, c_null_char) - 1)
  end subroutine

  recursive integer function zesd_read(device, field, value, error) result(status)
    character(*), intent(in), optional :: device
    character(*), intent(in) :: field
    real(c_double), intent(inout) :: value
    character(*), intent(out), optional :: error
    character(:, kind=c_char), allocatable :: id
    character(text_size, kind=c_char) :: cause
    call to_c(device, id)
    status = c_read(id, trim(field) // c_null_char, timeout_ms, value, cause)
    call explain(status, cause, error)
  end function

  recursive integer function zesd_read_text(device, field, text, error) result(status)
    character(*), intent(in), optional :: device
    character(*), intent(in) :: field
    character(*), intent(inout) :: text
    character(*), intent(out), optional :: error
    character(:, kind=c_char), allocatable :: id
    character(len(text) + 1, kind=c_char) :: found
    character(text_size, kind=c_char) :: cause
    call to_c(device, id)
    status = c_read_text(id, trim(field) // c_null_char, timeout_ms, found, len(found, c_size_t), cause)
    if (status == 0) text = found(:index(found, c_null_char) - 1)
    call explain(status, cause, error)
  end function

  recursive integer function zesd_memory(device, free_bytes, total_bytes, error) result(status)
    character(*), intent(in), optional :: device
    integer(c_int64_t), intent(inout) :: free_bytes, total_bytes
    character(*), intent(out), optional :: error
    character(:, kind=c_char), allocatable :: id
    character(text_size, kind=c_char) :: cause
    call to_c(device, id)
    status = c_memory(id, timeout_ms, free_bytes, total_bytes, cause)
    call explain(status, cause, error)
  end function

  recursive subroutine zesd_region_begin(region, device, name)
    type(zesd_region), intent(out) :: region
    character(*), intent(in), optional :: device, name
    character(:, kind=c_char), allocatable :: id, phase
    call to_c(device, id)
    call to_c(name, phase)
    call c_begin(region, phase, id)
  end subroutine

  recursive integer function zesd_region_check(region, error) result(status)
    type(zesd_region), intent(in) :: region
    character(*), intent(out), optional :: error
    character(text_size, kind=c_char) :: cause
    status = c_check(region, cause)
    call explain(status, cause, error)
  end function

  recursive integer function zesd_region_error_joules(region, joules, error) result(status)
    type(zesd_region), intent(in) :: region
    real(c_double), intent(inout) :: joules
    character(*), intent(out), optional :: error
    character(text_size, kind=c_char) :: cause
    status = c_error_joules(region, joules, cause)
    call explain(status, cause, error)
  end function

  recursive integer function zesd_region_joules(region, joules, is_estimate, error) result(status)
    type(zesd_region), intent(in) :: region
    real(c_double), intent(inout) :: joules
    logical, intent(out), optional :: is_estimate
    character(*), intent(out), optional :: error
    integer(c_int) :: estimated
    character(text_size, kind=c_char) :: cause
    estimated = 0
    status = c_joules(region, joules, estimated, cause)
    if (present(is_estimate)) is_estimate = estimated /= 0
    call explain(status, cause, error)
  end function
end module
