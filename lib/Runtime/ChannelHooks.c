// The calls by which a test reaches another process. Runner checks that each
// channel that a test connects to was served by one of its own processes.

#include "Tracer.h"
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef const struct sockaddr *Address;

static void noteLocalSocket(enum EventKind Kind, Address Peer, socklen_t Size) {
  const struct sockaddr_un *Local = (const void *)Peer;
  char Name[sizeof Local->sun_path + 1] = {0};
  size_t Length = Size - offsetof(struct sockaddr_un, sun_path);
  memcpy(Name, Local->sun_path,
         Length < sizeof Name ? Length : sizeof Name - 1);
  if (*Name) {
    notePath(Kind, AT_FDCWD, Name);
  } else {
    *Name = '@';
    note(Kind, Name);
  }
}

/// A port of this machine has one name, whichever address it is reached by.
static void noteSocket(enum EventKind Kind, Address Peer, socklen_t Size) {
  if (!Peer || Size <= sizeof Peer->sa_family)
    return;
  if (Peer->sa_family == AF_UNIX) {
    noteLocalSocket(Kind, Peer, Size);
    return;
  }
  const struct sockaddr_in *Old = (const void *)Peer;
  const struct sockaddr_in6 *New = (const void *)Peer;
  bool IsOld = Peer->sa_family == AF_INET;
  char Host[INET6_ADDRSTRLEN], Name[sizeof Host + 16];
  if ((!IsOld && Peer->sa_family != AF_INET6) ||
      !inet_ntop(Peer->sa_family,
                 IsOld ? (const void *)&Old->sin_addr : &New->sin6_addr, Host,
                 sizeof Host))
    return;
  bool Here = Kind != EventConnect || !strncmp(Host, "127.", 4) ||
              !strncmp(Host, "::ffff:127.", 11) || !strcmp(Host, "::1") ||
              !strcmp(Host, "::") || !strcmp(Host, "0.0.0.0");
  snprintf(Name, sizeof Name, "%s%sport %d", Here ? "" : Host, Here ? "" : " ",
           ntohs(IsOld ? Old->sin_port : New->sin6_port));
  note(Kind, Name);
}

/// Asks for the address, since the kernel may have chosen the port.
static void noteServed(int Socket) {
  int Saved = errno;
  struct sockaddr_storage Own;
  socklen_t Size = sizeof Own;
  if (getsockname(Socket, (struct sockaddr *)&Own, &Size) == 0)
    noteSocket(EventServe, (Address)&Own, Size);
  errno = Saved;
}

static void noteBound(int Result, int Socket, Address Own, socklen_t Size) {
  if (Result == 0)
    noteServed(Socket);
  else if (errno == EADDRINUSE)
    noteSocket(EventOccupied, Own, Size);
}

AFTER(int, bind, (int Socket, Address Own, socklen_t Size), (Socket, Own, Size),
      noteBound(Result, Socket, Own, Size))
AFTER(int, listen, (int Socket, int Backlog), (Socket, Backlog),
      noteServed(Socket))
AFTER(int, connect, (int Socket, Address Peer, socklen_t Size),
      (Socket, Peer, Size),
      if (Result == 0 || errno == EINPROGRESS || errno == EINTR)
          noteSocket(EventConnect, Peer, Size))

/// A datagram also gives its sender a port, to which the answer goes.
static void noteSent(ssize_t Result, int Socket, Address Peer, socklen_t Size) {
  if (Result < 0 || !Peer)
    return;
  noteServed(Socket);
  noteSocket(EventConnect, Peer, Size);
}

AFTER(ssize_t, sendto,
      (int Socket, const void *Bytes, size_t Count, int Flags, Address Peer,
       socklen_t Size),
      (Socket, Bytes, Count, Flags, Peer, Size),
      noteSent(Result, Socket, Peer, Size))
AFTER(ssize_t, sendmsg, (int Socket, const struct msghdr *Sent, int Flags),
      (Socket, Sent, Flags),
      if (Result >= 0)
          noteSent(Result, Socket, Sent->msg_name, Sent->msg_namelen))

static void noteSharedMemory(const char *Path, int Flags) {
  char Name[300];
  snprintf(Name, sizeof Name, "shared memory %s", Path);
  note(Flags & O_CREAT ? EventServe : EventConnect, Name);
}

AFTER(int, shm_open, (const char *Path, int Flags, mode_t Mode),
      (Path, Flags, Mode), if (Result >= 0) noteSharedMemory(Path, Flags))
