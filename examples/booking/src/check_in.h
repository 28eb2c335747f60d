#pragma once

#include "booking.h"
#include "flight.h"
#include <optional>

namespace booking {

struct BoardingPass {
  std::string Name, FlightNumber, Seat;

  std::string text() const;
};

class CheckInDesk {
public:
  CheckInDesk(const Schedule &Today, SeatMap &Seats)
      : Today(Today), Seats(Seats) {}

  /// Nothing if the passenger is not booked, is too late, or gets no seat.
  std::optional<BoardingPass> checkIn(const Booking &Party,
                                      const std::string &Name, int Time);

private:
  const Schedule &Today;
  SeatMap &Seats;
};

} // namespace booking
