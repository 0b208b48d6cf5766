using System.Reflection;
using System.Xml.Linq;

namespace Xunit;

public class FactAttribute : Attribute { }

public class CollectionAttribute : Attribute
{
    public CollectionAttribute(string name) { }
}

[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public class TraitAttribute : Attribute
{
    public TraitAttribute(string name, string value) { }
}

/// <summary>Runs each [Fact], and writes JUnit XML to the path that it is given.</summary>
static class StandIn
{
    static void Main(string[] args)
    {
        var facts = Assembly.GetExecutingAssembly().GetTypes().SelectMany(type => type.GetMethods())
            .Where(method => method.GetCustomAttribute<FactAttribute>() != null);
        new XElement("testsuite", facts.Select(Run)).Save(args[0]);
    }

    static XElement Run(MethodInfo fact)
    {
        var result = new XElement("testcase", new XAttribute("classname", fact.DeclaringType.FullName), new XAttribute("name", fact.Name));
        try
        {
            fact.Invoke(Activator.CreateInstance(fact.DeclaringType), null);
        }
        catch (TargetInvocationException error)
        {
            result.Add(new XElement("failure", error.InnerException.Message));
        }
        return result;
    }
}
