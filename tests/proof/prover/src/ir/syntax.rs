//! The abstract syntax of IR functions: types, operands, instructions and basic blocks.

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A width in bits: an integer, an `f32`, a pointer, or 0 for `void`.
    Scalar(usize),
    Vector(usize, Box<Type>),
    Array(usize, Box<Type>),
    Struct {
        fields: Vec<Type>,
        is_packed: bool,
    },
}

impl Type {
    /// The size of a value in a register, where a struct has no padding.
    pub fn bits(&self) -> usize {
        match self {
            Type::Scalar(bits) => *bits,
            Type::Vector(count, element) | Type::Array(count, element) => count * element.bits(),
            Type::Struct { fields, .. } => fields.iter().map(Type::bits).sum(),
        }
    }

    /// The width of a vector's element, or of any other whole value.
    pub fn width(&self) -> usize {
        if let Type::Vector(_, element) = self { element.bits() } else { self.bits() }
    }

    /// The size in memory, including padding.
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

/// The index of an SSA register. A function's parameters come first.
pub type Register = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Register(Register),
    /// The address of a function or a constant.
    Global(String),
    /// A constant, least significant bit first.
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
    /// Truncation or zero extension.
    Unsigned,
    /// Sign extension.
    Signed,
    SignedToFloat,
}

/// An `icmp` or `fcmp` predicate, as the set of orderings for which it is true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Predicate {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    /// Either operand is NaN.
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
    Compare { predicate: Predicate, is_signed: bool },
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
        if_true: Operand,
        if_false: Operand,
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

/// Targets are indices into the function's blocks.
#[derive(Clone, Debug, PartialEq)]
pub enum Terminator {
    Return(Operand),
    /// Any branch: to the first case that equals the value, or else to `otherwise`.
    Switch {
        value: Operand,
        cases: Vec<(Operand, usize)>,
        otherwise: usize,
    },
    /// Follows a panic, or marks code that the compiler believes to be unreachable.
    Unreachable,
}

impl Terminator {
    pub fn targets(&self) -> Vec<usize> {
        let Terminator::Switch { cases, otherwise, .. } = self else { return Vec::new() };
        cases.iter().map(|(_, target)| *target).chain([*otherwise]).collect()
    }
}

/// A phi node: a value for each predecessor block.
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
    /// In reverse postorder.
    pub blocks: Vec<BasicBlock>,
    /// For each block, its priority in the executor's worklist. The lowest runs first.
    pub priorities: Vec<usize>,
}
