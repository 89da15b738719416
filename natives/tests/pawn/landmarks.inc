// Places on the ground of the town that `navbuild demo` makes, each as three arguments.

#define PLAIN 2.5
#define STREET -12.0, 0.0, PLAIN
#define UP_THE_STREET -50.0, 0.0, PLAIN
// Due north of STREET, through a doorway 1.3 m wide in a wall at Y 8.
#define PARLOUR -12.0, 12.0, PLAIN
// On the inn, up the stairs on its west side.
#define ROOF -42.0, 11.0, 6.5
// Over the bridge, whose crown is at X 20.
#define HILLTOP 54.0, 28.0, 10.5
// A crate 1.2 m high, and a pen whose fence is 1.1 m high and has no gate.
#define CRATE_TOP -52.0, -27.0, 3.7
#define PEN -66.0, -26.0, PLAIN
#define INTERIOR 56.0, -62.0, 1000.0
#define SKY 0.0, 0.0, 300.0
