//! Functions of IR, as data.

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// So many bits: an integer, an `f32`, an address or, with none, `void`.
    Scalar(usize),
    Vector(usize, Box<Type>),
    Array(usize, Box<Type>),
    Struct {
        fields: Vec<Type>,
        is_packed: bool,
    },
}

impl Type {
    /// How many bits a value has. A struct's fields lie end to end.
    pub fn bits(&self) -> usize {
        match self {
            Type::Scalar(bits) => *bits,
            Type::Vector(count, element) | Type::Array(count, element) => count * element.bits(),
            Type::Struct { fields, .. } => fields.iter().map(Type::bits).sum(),
        }
    }

    /// How many bits an operation takes at a time.
    pub fn width(&self) -> usize {
        if let Type::Vector(_, element) = self { element.bits() } else { self.bits() }
    }

    /// How far apart two values lie in memory.
    pub fn bytes(&self) -> usize {
        match self {
            Type::Scalar(_) | Type::Vector(..) => self.alignment(),
            Type::Array(count, element) => count * element.bytes(),
            Type::Struct { fields, is_packed: true } => fields.iter().map(Type::bytes).sum(),
            Type::Struct { fields, is_packed: false } => {
                let mut end: usize = 0;
                for field in fields {
                    end = end.next_multiple_of(field.alignment()) + field.bytes();
                }
                end.next_multiple_of(self.alignment())
            }
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Type::Scalar(_) | Type::Vector(..) => self.bits().div_ceil(8).next_power_of_two(),
            Type::Array(_, element) => element.alignment(),
            Type::Struct { is_packed: true, .. } => 1,
            Type::Struct { fields, .. } => fields.iter().map(Type::alignment).max().unwrap_or(1),
        }
    }
}

/// A place among a function's registers, of which the first are its parameters.
pub type Register = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum IrValue {
    Register(Register),
    /// The address of a function or a constant.
    Global(String),
    /// The lowest bit first.
    Bits(Vec<bool>),
    /// The elements of a vector, an array or a struct.
    Row(Vec<IrValue>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypedValue {
    pub kind: Type,
    pub operand: IrValue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    /// Cuts each element short, or fills it up with zeros.
    Unsigned,
    /// Fills each element up with its sign.
    Signed,
    SignedToFloat,
}

/// A comparison, as the ways in which two values may stand for it to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orderings {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// One of two numbers is NaN.
    pub unordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    And,
    Or,
    Xor,
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
    ShiftRight { is_signed: bool },
    Compare { orderings: Orderings, is_signed: bool },
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatCompare(Orderings),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Allocate {
        bytes: usize,
    },
    Load {
        bits: usize,
        address: IrValue,
    },
    Store {
        value: IrValue,
        address: IrValue,
    },
    /// `getelementptr`: `base + index * stride`.
    Offset {
        base: IrValue,
        index: IrValue,
        stride: usize,
    },
    /// `bitcast` and `freeze`.
    Copy(IrValue),
    Cast {
        cast: Cast,
        value: TypedValue,
        width: usize,
    },
    Select {
        condition: IrValue,
        yes: IrValue,
        no: IrValue,
    },
    /// The bits of an element or a field.
    Extract {
        whole: IrValue,
        bits: std::ops::Range<usize>,
    },
    Insert {
        whole: IrValue,
        part: IrValue,
        start: usize,
    },
    Shuffle {
        first: TypedValue,
        second: IrValue,
        order: IrValue,
    },
    FloatNegate(IrValue),
    Binary {
        binary: Binary,
        left: TypedValue,
        right: IrValue,
    },
    Call {
        callee: IrValue,
        arguments: Vec<TypedValue>,
    },
}

/// How a block ends. Targets are places among the function's blocks.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Return(IrValue),
    /// Any branch: to the first case that equals the value, or else to `otherwise`.
    Switch {
        value: IrValue,
        cases: Vec<(IrValue, usize)>,
        otherwise: usize,
    },
    /// After a panic, or where the compiler believes that nothing leads.
    Unreachable,
}

impl End {
    pub fn targets(&self) -> Vec<usize> {
        let End::Switch { cases, otherwise, .. } = self else { return Vec::new() };
        cases.iter().map(|(_, target)| *target).chain([*otherwise]).collect()
    }
}

/// A register that takes its value from the block that led here.
#[derive(Clone, Debug, PartialEq)]
pub struct Phi {
    pub register: Register,
    pub sources: Vec<(usize, IrValue)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BasicBlock {
    pub phis: Vec<Phi>,
    pub instructions: Vec<(Option<Register>, Instruction)>,
    pub end: End,
}

#[derive(Debug)]
pub struct Routine {
    pub parameters: usize,
    pub registers: usize,
    /// Each comes before those that it leads to, but for the jumps that close loops.
    pub blocks: Vec<BasicBlock>,
    /// For each block, how soon it is run. Of those that are waiting, the least goes first.
    pub turns: Vec<usize>,
}
