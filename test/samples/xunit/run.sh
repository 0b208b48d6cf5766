# Compiles the generated C# with the .NET SDK and the stand-in for xUnit, and runs it. It needs no package.
set -e
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
build="$HOME/xunit"
mkdir -p "$build"
cp "$SPECGATE_TESTS"/*.cs "$(dirname "$0")/StandIn.cs" "$build"
cd "$build"
echo '<configuration><packageSources><clear /></packageSources></configuration>' >nuget.config
cat >StandIn.csproj <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>
END
dotnet build --disable-build-servers --output out
dotnet out/StandIn.dll "$SPECGATE_RESULTS/results.xml"
