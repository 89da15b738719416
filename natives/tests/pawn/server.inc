// The includes of whichever server the tests are compiled for.

#tryinclude <open.mp>
#if !defined _INC_open_mp
	#include <a_samp>
#endif
