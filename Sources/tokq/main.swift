import Foundation
import TokqCommand

exit(await Tokq.main())
