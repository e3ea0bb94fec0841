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
pub enum Operand {
    Register(Register),
    /// The address of a function or a constant.
    Global(String),
    /// The lowest bit first.
    Bits(Vec<bool>),
    /// The elements of a vector, an array or a struct.
    Aggregate(Vec<Operand>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypedOperand {
    pub ty: Type,
    pub operand: Operand,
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
pub struct Predicate {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// One of two numbers is NaN.
    pub unordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BinaryOp {
    And,
    Or,
    Xor,
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
    ShiftRight { is_signed: bool },
    Compare { orderings: Predicate, is_signed: bool },
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatCompare(Predicate),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Allocate {
        bytes: usize,
    },
    Load {
        bits: usize,
        address: Operand,
    },
    Store {
        value: Operand,
        address: Operand,
    },
    /// `getelementptr`: `base + index * stride`.
    GetElementPtr {
        base: Operand,
        index: Operand,
        stride: usize,
    },
    /// `bitcast` and `freeze`.
    Copy(Operand),
    Cast {
        cast: Cast,
        value: TypedOperand,
        width: usize,
    },
    Select {
        condition: Operand,
        yes: Operand,
        no: Operand,
    },
    /// The bits of an element or a field.
    Extract {
        whole: Operand,
        bits: std::ops::Range<usize>,
    },
    Insert {
        whole: Operand,
        part: Operand,
        start: usize,
    },
    Shuffle {
        first: TypedOperand,
        second: Operand,
        order: Operand,
    },
    FloatNegate(Operand),
    Binary {
        binary: BinaryOp,
        left: TypedOperand,
        right: Operand,
    },
    Call {
        callee: Operand,
        arguments: Vec<TypedOperand>,
    },
}

/// How a block ends. Targets are places among the function's blocks.
#[derive(Clone, Debug, PartialEq)]
pub enum Terminator {
    Return(Operand),
    /// Any branch: to the first case that equals the value, or else to `otherwise`.
    Switch {
        value: Operand,
        cases: Vec<(Operand, usize)>,
        otherwise: usize,
    },
    /// After a panic, or where the compiler believes that nothing leads.
    Unreachable,
}

impl Terminator {
    pub fn targets(&self) -> Vec<usize> {
        let Terminator::Switch { cases, otherwise, .. } = self else { return Vec::new() };
        cases.iter().map(|(_, target)| *target).chain([*otherwise]).collect()
    }
}

/// A register that takes its value from the block that led here.
#[derive(Clone, Debug, PartialEq)]
pub struct Phi {
    pub register: Register,
    pub sources: Vec<(usize, Operand)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BasicBlock {
    pub phis: Vec<Phi>,
    pub instructions: Vec<(Option<Register>, Instruction)>,
    pub terminator: Terminator,
}

#[derive(Debug)]
pub struct Function {
    pub parameters: usize,
    pub registers: usize,
    /// Each comes before those that it leads to, but for the jumps that close loops.
    pub blocks: Vec<BasicBlock>,
    /// For each block, how soon it is run. Of those that are waiting, the least goes first.
    pub priorities: Vec<usize>,
}
